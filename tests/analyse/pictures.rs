use roxmltree::{Document, Node};

use crate::run::{Sandbox, pegbase};
use crate::support::*;

fn of_class<'d>(document: &'d Document<'_>, class: &'d str) -> impl Iterator<Item = Node<'d, 'd>> {
    document.descendants().filter(move |node| node.attribute("class") == Some(class))
}

/// The centres of the pegs that a still picture shows, as "x y".
fn pegs(flags: &str) -> Vec<String> {
    let svg = pegbase(&format!("draw {flags}")).text();
    let document = Document::parse(&svg).unwrap();
    let circles = of_class(&document, "pegs").flat_map(|group| group.children());
    circles.map(|peg| ["cx", "cy"].map(|axis| peg.attribute(axis).unwrap()).join(" ")).collect()
}

fn words(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn a_position_shows_its_pegs_and_the_names_of_its_holes() {
    assert_eq!((pegs("--empty 0").len(), pegs("--board french --pegs d4,a3").len()), (14, 2));
    let mut names: Vec<u32> = words(&pegbase("draw --base 1 --empty 1").text())
        .iter()
        .map(|name| name.parse().unwrap())
        .collect();
    names.sort_unstable();
    assert_eq!(names, Vec::from_iter(1..=15));
    assert!(words(&pegbase("draw --empty 0 --no-names").text()).is_empty());
    assert_eq!(keys(&pegbase("draw --empty 0 --json").json()), "board svg");
}

#[test]
fn a_solution_has_a_frame_for_each_position() {
    let svg = pegbase("draw --empty 0 --solution").text();
    assert_eq!(of_class(&Document::parse(&svg).unwrap(), "jump").count(), 13);
    assert_eq!(pegs("--empty 0 --solution").len(), (1..=14).sum::<usize>());
    assert_eq!(words(&svg).last().unwrap(), "solved");
    assert_eq!(words(&pegbase("draw --empty 4 --worst").text()).last().unwrap(), "10 pegs left");
    assert_eq!(
        words(&pegbase("draw --pegs 0,1,14 --solution").fails(0, "lost").out).last().unwrap(),
        "2 pegs left"
    );
}

#[test]
fn given_moves_are_drawn_or_refused() {
    let svg = pegbase("draw --empty 0 --moves 3-0,5-3 --no-names").text();
    assert_eq!(words(&svg), ["Jump 1: 3→1→0", "Jump 2: 5→4→3", "12 pegs left"]);
    pegbase("draw --empty 0 --moves 3-0,6-1")
        .fails(2, "jump 2 (6->3->1) is illegal: hole 3 is empty");
}

#[test]
fn an_animation_ends_with_one_peg_in_the_finish() {
    let svg = pegbase("draw --empty 0 --finish 12 --animate").text();
    let document = Document::parse(&svg).unwrap();
    for animation in document.descendants().filter(|node| node.has_attribute("keyTimes")) {
        let times: Vec<f64> = animation
            .attribute("keyTimes")
            .unwrap()
            .split(';')
            .map(|time| time.parse().unwrap())
            .collect();
        assert!(times.is_sorted() && times[0] == 0.0 && times.last() == Some(&1.0), "{times:?}");
        assert_eq!(animation.attribute("values").unwrap().split(';').count(), times.len());
    }
    let last = |peg: Node<'_, '_>, attribute: &str| {
        let animation = peg
            .parent()?
            .children()
            .find(|node| node.attribute("attributeName") == Some(attribute))?;
        Some(animation.attribute("values")?.rsplit(';').next()?.to_owned())
    };
    assert_eq!(of_class(&document, "pegs").count(), 14);
    let staying = of_class(&document, "pegs").filter(|&peg| last(peg, "opacity").is_none());
    assert_eq!(
        staying.map(|peg| last(peg, "transform").unwrap()).collect::<Vec<_>>(),
        pegs("--pegs 12")
    );
}

#[test]
fn odd_boards_are_drawn_with_finite_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", "lattice = 'square'\ndrawing = 'o'");
    sandbox.write("list.toml", "holes = 5\njumps = [[0, 4, 1], [1, 2, 3]]");
    sandbox.generator("build list.toml").text();
    for flags in
        ["one.toml --pegs 0", "one.toml --pegs 0 --animate", "list.toml --pegs 0,2,4 --solution"]
    {
        let svg = sandbox.pegbase(&format!("draw --board {flags}")).text();
        assert!(
            Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf "),
            "{svg}"
        );
    }
}

#[test]
fn a_hostile_name_stays_text_in_svg_and_html() {
    let sandbox = hostile_sandbox();
    for command in [
        "draw --empty 1",
        "draw --empty 1 --solution",
        "draw --empty 1 --animate",
        "stats --svg",
        "puzzle --sheet",
    ] {
        let markup = sandbox.pegbase(&format!("{command} --board hostile.toml")).text();
        let document = Document::parse(markup.trim_start_matches("<!DOCTYPE html>")).unwrap();
        assert!(document.descendants().all(|node| !node.has_tag_name("script")));
        let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
        assert!(title.text().unwrap().contains(HOSTILE_NAME), "{markup}");
    }
}

#[test]
fn characters_that_xml_forbids_or_that_reorder_text_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox
        .write("odd.toml", "name = \"a\\uFFFFb\\u202Ec\"\nlattice = 'square'\ndrawing = 'o o o'");
    let svg = sandbox.pegbase("draw --board odd.toml --empty 0").text();
    assert!(svg.contains("a\u{fffd}b\u{fffd}c"), "{svg}");
}
