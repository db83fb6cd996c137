// His head and beard, which print on their flat backs with the features uppermost, and his hat.

back = 67;
eye_level = 129;

function skull(width, cheek, from, to) = [
    for (side = [-1, 1], p = [[cheek, from], [width, from + 11], [width, to - 11], [cheek, to]]) [side * p.x, p.y]
];
function at_height(outline, z) = [for (p = outline) [each p, z]];
// Straight up from the outline to the underside of the tilted hat.
function under_hat(outline) = [for (p = outline)
    [each p, hat_place[2][3] - 0.05 - [p.x, p.y - spine] * [hat_place[0][2], hat_place[1][2]] / hat_place[2][2]]
];

// A swelling on the flat front, at [x, z]. It goes no further back, and so leaves the beard's back flat.
function mound(at, radii, sides = 8) =
    [for (p = egg([at.x, front, at.y], radii, sides)) if (p.y <= front) p];
function rooted(points) = [for (p = points) p.y == front ? p + [0, 3, 0] : p, each points];

module on_face(at, out = 0) multmatrix(frame([at.x, front - out, at.y], [0, -1, 0], [0, 0, 1])) children();
module beard_keys() both_sides() on_face([11, neck + 9]) children();

module eye() {
    color(white) wrap(rooted(mound([9.5, eye_level], [5.4, 2.6, 4.8], 10)));
    lid = mound([9.5, eye_level + 0.4], [6.1, 4.6, 5.4], 12);
    color(skin) wrap(rooted([for (p = lid) if (p.z > eye_level + 2.5) p]));
    on_face([9.1, eye_level - 0.3]) {
        color(teal) rod(5.8, 0, 2.8, 10);
        color(ink) rod(3.4, 0, 3.1, 8);
    }
}

module brow(points) color(white) chain([for (p = points) rooted(mound(p, [p.z, 1.6 * p.z, p.z], 6))]);

module features() {
    both_sides() {
        eye();
        color(rosy) wrap(rooted(mound([13.4, 119.5], [5.4, 2.4, 4.4], 10)));
        color(skin) wrap(concat(egg([27, 36, 126], [3.6, 4, 7], 6), egg([22, 44, 125], 3, 4)));
    }
    color(skin) {
        wrap(rooted(concat(mound([0, 130], [2.4, 3, 3], 6), mound([0, 120], [5.8, 12, 5.4]))));
        wrap(rooted(mound([0, 118.2], [8.2, 7, 3.2])));
    }
    brow([[-5, 138.4, 2.2], [-11.5, 138.6, 3], [-19, 134, 1.3]]);
    brow([[5, 140.6, 2.2], [11.5, 142, 3], [19, 138.5, 1.3]]);
    color(gold) on_face([9.8, eye_level]) slab(-1, 2.2) difference() {
        circle(7.4, $fn = 14);
        circle(6.1, $fn = 14);
    }
}

module head() difference() {
    face = skull(25, 19.5, front, 58);
    hair = skull(27, 19, 37, back);
    union() {
        color(skin) {
            wrap(concat(at_height(face, neck), under_hat(face)));
            multmatrix(hat_place) key();
            beard_keys() key(4);
        }
        color(silver) {
            wrap(concat(at_height(hair, neck + 0.05), [for (p = under_hat(hair)) p - [0, 0, 0.05]]));
            both_sides() for (tip = [[35, 42, 117], [38, 39, 105], [35, 35, 95]]) wrap([
                tip, tip + [0, 3, 0], [23, 34, tip.z + 2], [24, 38, tip.z + 24], [21, 60, tip.z + 20],
                [21, 60, tip.z + 1], [31, 41, tip.z + 12],
            ]);
        }
        color(white) for (side = [-1, 1]) wrap([
            for (p = under_hat([[side * 21, 27], [side * 28, 33], [side * 29, 44], [side * 21, 58]])) p - [0, 0, 0.1],
            for (p = [[22.5, 28.5, 127], [31, 36, 134], [33, 44, 128], [21, 60, 126]]) [side * p.x, p.y, p.z],
        ]);
        features();
    }
    color(skin) translate([0, spine, neck]) keyhole();
}

// Each lock is [x, z, half its width, its thickness] from root to tip.
module lock(path) chain([for (p = path) mound(p, [p[2], p[3], p[2]])]);

module beard() difference() {
    mouth = [0, neck + 8];
    union() {
        color(white) both_sides() {
            lock([[20, 105, 7, 6], [21, 88, 8, 7], [24, 66, 1.5, 2]]);
            lock([[10, 101, 9, 8.5], [12, 80, 9.5, 11], [12, 52, 1.5, 2]]);
        }
        color(white) {
            lock([[0, 102, 10, 9], [0, 78, 11, 14], [0, 40, 1.5, 2]]);
            both_sides() lock([
                [4.2, 110.3, 4.4, 12], [13, 107.5, 6.4, 14], [24, 107.5, 5.2, 11], [32, 112.5, 3.6, 8],
                [33, 119.5, 2.4, 6], [28.5, 123, 1.5, 4],
            ]);
        }
    }
    color("#7a1c3c") on_face(mouth) slab(5, 20)
        polygon([for (angle = [0:30:180]) [7.5 * cos(angle), 2 - 7 * sin(angle)], [0, 3]]);
    color(white) beard_keys() keyhole(4);
}

module hat() multmatrix(hat_place) difference() {
    brim = [47, 36];
    // Each is [x, y, z, radius, how far it has flopped over].
    bends = [[0, 0, 16, 24, 0], [1, -1, 38, 17.5, 5], [5, -3, 57, 12, 24], [15, -5, 69, 8.5, 62],
        [28, -6, 68, 5.5, 115], [36, -6, 57, 2, 165]];
    union() {
        color(gold) wrap(concat(oval([0, 0, 0], brim, 20), oval([0, 0, 2], brim, 20)));
        color(crimson) {
            wrap(concat(oval([0, 0, 1.9], brim - [1.5, 1.5], 20), oval([0, 0, 8], [26, 26])));
            chain([for (b = bends) ring(frame([b.x, b.y, b.z], [sin(b[4]), 0, cos(b[4])]), b[3])]);
        }
        color(teal) wrap(concat(oval([0, 0, 5], [28.5, 28.5]), oval([0, 0, 17], [25, 25])));
        multmatrix(frame([0, -25.6, 13], [0, -1, 0.25], [0, 0, 1])) scale([0.8, 1, 1]) {
            color(gold) rod(18, -4, 1.5, 4);
            color("#5fe6dc") cylinder(h = 4.5, r1 = 7.5, r2 = 1.5, $fn = 4);
        }
        spangle([4, -19.2, 32], [0.2, -1, 0.25], 5.5);
        spangle([-12, -17, 25], [-0.6, -1, 0.3], 3.6);
        spangle([1, -15.6, 50], [-0.2, -1, 0.25], 3.6);
        spangle([0, 18.5, 30], [0, 1, 0.3], 5.5);
        spangle([36.6, -7, 52.5], [0, -1, 0], 7);
    }
    color(crimson) keyhole();
}
