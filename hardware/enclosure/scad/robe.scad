// His robe, with sleeves that hang to the deck so that they hold themselves up as they print, and his cape.

cuff_radius = 13.5;

function girth(z, radii) = [for (p = oval([0, spine + 2, z], radii, 14)) [p.x, max(p.y, front), p.z]];
function lowered(place, by) = place * [each frame([0, 0, -by], [0, 0, 1]), [0, 0, 0, 1]];

module robe_screws() for (p = [[-24, 37], [24, 37], [0, 71]]) translate([each p, -plate]) screw(large_screw, plate);

module sleeve(wrist, elbow) {
    side = sign(elbow.x);
    hem = oval([elbow.x, elbow.y + 1, 0], [14, 16], 8);
    crook = concat(egg(elbow + [0, 3, 0], [16, 17, 16]), hem);
    color(crimson) {
        wrap(concat(ring(lowered(wrist, 3.4), cuff_radius - 0.1), ring(lowered(wrist, 13), cuff_radius - 2), crook));
        wrap(concat(crook, egg([side * 42, spine, shoulders - 12], [13, 17, 11.9]),
            oval([side * 47, spine - 4, 0], [17, 17], 8)));
    }
    color(gold) multmatrix(wrist) rotate(15) rod(2 * cuff_radius, -3.5, 0);
}

module peg_socket(wrist) multmatrix(wrist) rod(2 * (peg_radius + play), -peg_length - 0.5, 1, 6);

module robe() difference() {
    union() {
        color(crimson) {
            wrap(concat(girth(0, [50, 32]), girth(shoulders, [46, 28])));
            translate([0, spine, shoulders]) key();
        }
        both_sides() sleeve(right_wrist, [-62, 3, 25]);
        for (side = [-1, 1]) spangle([side * 71.5, 22, 22], [side, 0.35, 0.05], 6);
        for (p = [[0, 78.4, 26], [-19, 75, 48], [19, 75, 48]]) spangle(p, [p.x / 60, 1, 0.06], 6);
    }
    color(crimson) {
        both_sides() peg_socket(right_wrist);
        translate(-figure_at) drill() robe_screws();
    }
}

module collar_wing() {
    tip = [55, spine + 7, 136];
    root = [36, spine + 8, shoulders + 8];
    nape = [[-0.5, 73, 124], [-0.5, 72, shoulders + 8]];
    fold = [[23, 73, 122], [16, 71, shoulders + 8]];
    color(teal) chain([for (edge = [nape, fold, [tip, root]]) [for (p = edge, y = [-1.5, 1.5]) p + [0, y, 0]]]);
    color(gold) chain([for (p = [root, tip, fold[0], nape[0]]) egg(p, 2.3, 4)]);
}

module cape() difference() {
    hem = girth(shoulders + 3, [58, 32]);
    union() {
        color(gold) wrap(concat(girth(shoulders, [58, 32]), hem));
        color(teal) {
            wrap(concat(girth(shoulders + 2, [57.5, 31.5]), girth(neck - 9, [50, 30]), girth(neck, [32, 26])));
            translate([0, spine, neck]) key();
        }
        both_sides() {
            collar_wing();
            spangle([38, 27.3, shoulders + 9.5], [0.45, -1, 0.3], 5);
        }
    }
    color(teal) translate([0, spine, shoulders]) keyhole();
}
