// Open this file to see him whole. With -D 'part="hat"' it makes that part alone, where it sits in him.

include <facts.scad>
include <sizes.scad>
include <shapes.scad>
include <layout.scad>
include <base.scad>
include <ball.scad>
include <robe.scad>
include <head.scad>
include <hands.scad>
include <lectern.scad>
include <gems.scad>
include <bought.scad>
include <views.scad>

part = "";
view = "hero";
camera = $vpr;

function underside(place) = [for (row = place) -row[2]];

// Each printed part, with the direction in him that faces the printer's bed.
printed = [
    ["base", [0, 0, 1]], ["floor", [0, 0, -1]], ["strap", [0, 0, -1]], ["stand", [0, 0, -1]], ["mast", [0, 0, -1]],
    ["robe", [0, 0, -1]], ["cape", [0, 0, -1]], ["head", [0, 1, 0]], ["beard", [0, 1, 0]],
    ["hat", underside(hat_place)], ["right_hand", underside(right_palm)],
    ["left_hand", [for (i = [0:2]) (i ? 1 : -1) * underside(right_palm)[i]]],
    ["lectern", -underside(lectern_face)], ["book", [0, 0, 1]], for (gem = gems) [gem[0], [0, 0, -1]],
];
bought = [
    "pi", "card", "power_socket", "amplifier", "perfboard", "speaker", "switch", "button", "reader", "pixels",
    "sensor_board", "sensor", "sensor_wires", "ball_wires", "screws", "ball",
];
echo(printed = printed);
echo(bought = bought);

module make(name) {
    if (name == "base") base();
    if (name == "floor") floor();
    if (name == "strap") strap();
    if (name == "stand") stand();
    if (name == "mast") mast();
    translate(figure_at) {
        if (name == "robe") robe();
        if (name == "cape") cape();
        if (name == "head") head();
        if (name == "beard") beard();
        if (name == "hat") hat();
        if (name == "left_hand") left_hand();
        if (name == "right_hand") right_hand();
    }
    if (name == "lectern") lectern();
    if (name == "book") book();
    if (name == "pi") pi();
    if (name == "card") card();
    if (name == "power_socket") power_socket();
    if (name == "amplifier") amplifier();
    if (name == "perfboard") perfboard();
    if (name == "speaker") speaker();
    if (name == "switch") switch();
    if (name == "button") button();
    if (name == "reader") reader();
    if (name == "pixels") pixels();
    if (name == "sensor_board") sensor_board();
    if (name == "sensor") sensor();
    if (name == "sensor_wires") sensor_wires();
    if (name == "ball_wires") ball_wires();
    if (name == "screws") screws();
    if (name == "ball") ball();
    for (gem = gems) if (name == gem[0]) gem(gem[1], gem[2]);
}

if (part) make(part);
else show(view);
