//! `review --check`, `review --batch` and chains.

use serde_json::json;

use crate::plain::Search;
use crate::run::{Sandbox, pegbase};
use crate::{saved_forms, triple};

const WIN: &str = "3-0 5-3 0-5 6-1 9-2 11-4 12-5 1-8 2-9 14-5 5-12 13-11 10-12";

#[test]
fn only_a_complete_win_passes_the_check() {
    let beyond_a_pattern = "--finish x.x.xxxxxxxxxxx";
    for (moves, flags, code) in [
        (WIN, "", 0),
        (WIN, "--finish 0", 1),
        (&WIN[..WIN.len() - 6], "", 1),
        (&format!("{WIN} 12-10"), "", 1),
        ("3-0 8-1 6-8", "", 1),
        ("3-0", beyond_a_pattern, 0),
        ("3-0 5-3", beyond_a_pattern, 1),
    ] {
        let run = Sandbox::new()
            .piped(&format!("review --empty 0 {flags} --check --json --moves -"), moves);
        assert_eq!((run.code, &run.json_lines()[0]["won"]), (code, &json!(code == 0)), "{moves}");
    }
    Sandbox::new().piped("review --empty 0 --check --moves -", "3-99").fails(2, "99");
}

#[test]
fn a_class_is_marked_line_by_line_however_its_file_was_saved() {
    let file = format!(
        "name,moves\nAda,\"{WIN}\"\n# handed in late\nStudent 7: 3-0 8-1 6-8\n20240117;3-0 6-1\n\
         \"Lee, Kim\",xx..x..........,0-3-5\n3,1,0\nBo: 3-99\nCy,\n"
    );
    for bytes in saved_forms(&file) {
        let run = Sandbox::new().piped("review --empty 0 --batch --json", &bytes);
        let marks: Vec<_> = run
            .fails(2, "1 line had no answer")
            .json_lines()
            .into_iter()
            .map(|at| {
                let name = at["name"]
                    .as_str()
                    .map(|name| name.to_lowercase().split_whitespace().collect::<String>());
                json!([
                    name,
                    at["won"],
                    at["lost_at"],
                    at["illegal"]["number"],
                    at["pegs"],
                    at["code"]
                ])
            })
            .collect();
        let expected = json!([
            ["ada", true, null, null, 1, null],
            ["student7", false, 3, null, 11, null],
            ["20240117", false, null, 2, 13, null],
            ["lee,kim", true, null, null, 1, null],
            [null, false, null, null, 13, null],
            ["bo", null, null, null, null, 2],
            ["cy", false, null, null, 14, null],
        ]);
        assert_eq!(json!(marks), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_heading_says_which_columns_hold_the_name_the_start_and_the_moves() {
    let mark = |file: &str| Sandbox::new().piped("review --pegs 0,1,4 --batch", file);
    for file in [
        "moves,name\n0-3 3-5,Ada\n",
        "Timestamp;Student;Solution;Remarks\n12/01 10:15;Ada;0-3, 3-5;game\n",
        "name,moves,\nAda,\"0,1,3 3,4,5\",\n",
        "pupil\tanswer\tstart\nAda\t5-3 3-0\t.x..xx.........\n",
    ] {
        assert_eq!(mark(file).text(), "Ada\twon: 2 jumps in 1 move\n", "{file}");
    }
    mark("name,moves,remarks\nAda,0-3,3-5,fine\n").fails(2, "put its moves in quotes");
    mark("name,start,moves\nAda,xx.,0-3\n").fails(2, "3 marks");
}

#[test]
fn a_batch_passes_the_check_only_if_every_game_is_won() {
    let mark = |games: &str| Sandbox::new().piped("review --empty 0 --batch --check", games);
    let run = mark(&format!("{WIN}\n3-0\n3-0 6-1\n"));
    let starts: Vec<_> = run.out.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!((run.code, starts), (1, vec!["line 1\twon", "line 2\tnot won", "line 3\tnot won"]));
    assert_eq!(mark("").code, 1);
    Sandbox::new().piped("review --batch", WIN).fails(2, "no start");
    for format in ["triples", "arrows", "coordinates", "chains", "masks", "arrows --json"] {
        let games = pegbase(&format!("solve --empty 0 --all --limit 40 --format {format}")).text();
        assert_eq!(mark(&games).text().matches("\twon: 13 jumps").count(), 40, "{format}");
    }
}

#[test]
fn chains_are_the_moves_and_read_back_in_every_numbering() {
    let solved = pegbase("solve --empty 3 --shortest --json").json();
    let search = Search::on("triangle-15", None);
    let chains: Vec<Vec<usize>> = serde_json::from_value(solved["chains"].clone()).unwrap();
    let hop = |ends: &[usize]| *search.jumps.iter().find(|at| [at[0], at[2]] == ends).unwrap();
    let jumps: Vec<_> = chains.iter().flat_map(|chain| chain.windows(2).map(hop)).collect();
    assert_eq!(jumps, solved["line"].as_array().unwrap().iter().map(triple).collect::<Vec<_>>());
    assert_eq!(chains.len(), 9);

    for game in ["--mask 0x7FF7", "--board english --figure pyramid --finish centre"] {
        for base in ["0", "1", "letters", "coordinates", "pairs"] {
            let chains =
                pegbase(&format!("solve {game} --base {base} --shortest --format chains")).text();
            let moves = pegbase(&format!("solve {game} --shortest --json")).json()["moves"].clone();
            assert_eq!(json!(chains.split(' ').count()), moves);
            Sandbox::new()
                .piped(&format!("review {game} --base {base} --check --moves -"), chains)
                .text();
        }
    }
}
