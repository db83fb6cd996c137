// His hands, which print on their flat palms.

// A joint of a hand whose palm lies on z = 0, with its back upwards.
function knuckle(at, radius, thickness) = [
    each oval([at.x, at.y, 0], [radius, radius] * 0.85, 8),
    each oval([at.x, at.y, thickness * 0.45], [radius, radius], 8),
    each oval([at.x, at.y, thickness], [radius, radius] * 0.45, 4),
];

module finger(path) chain([for (i = [0:len(path) - 1]) knuckle(path[i], 3.9 - 0.4 * i, 7.5 - 0.8 * i)]);

module right_hand() color(skin) {
    multmatrix(right_wrist) rod(2 * peg_radius, -peg_length, 3, 6);
    multmatrix(right_palm) {
        wrap([
            for (p = oval([0, 0, 0], [8, 8], 8)) [p.x, 0, max(p.y + peg_radius * cos(30), 0)],
            for (x = [-7, 7]) each knuckle([x, 20], 6.5, 9),
        ]);
        finger([[-5, 11], [-15, 15], [-21, 22]]);
        finger([[-9, 22], [-12.5, 33], [-14, 42]]);
        finger([[-3, 23], [-3.5, 36], [-3.5, 46]]);
        finger([[3.5, 23], [5.5, 35], [7, 44]]);
        finger([[9, 21], [13.5, 30], [16.5, 37]]);
    }
}

module left_hand() mirror([1, 0, 0]) right_hand();
