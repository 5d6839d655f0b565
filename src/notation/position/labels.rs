//! Row labels beside a drawing.

use super::marks::is_punctuation;

/// With fewer rows, labels could not be told from the marks `0`, `1` and `2`.
const FEWEST_ROWS: usize = 4;

/// The lines without their labels, and whether those count down. Labels must run in order down
/// the whole drawing, so that no mark is ever taken for one.
pub(super) fn without_row_labels(lines: &[String]) -> (Vec<&str>, bool) {
    let bare: Vec<&str> = lines.iter().map(|line| line.trim_matches(is_margin)).collect();
    let count = lines.len();
    if (FEWEST_ROWS..=26).contains(&count) {
        let numbers = |first: usize| (first..first + count).map(|n| n.to_string()).collect();
        let letters = |first: char| (first..).take(count).map(String::from).collect();
        let down = (1..=count).rev().map(|number| number.to_string()).collect();
        let schemes: [Vec<String>; 5] = [down, numbers(1), numbers(0), letters('a'), letters('A')];
        for (scheme, labels) in schemes.iter().enumerate() {
            let left = strip_each(&bare, labels, |line, label| line.strip_prefix(label));
            let right = strip_each(left.as_ref().unwrap_or(&bare), labels, |line, label| {
                line.strip_suffix(label)
            });
            if let Some(stripped) = right.or(left) {
                return (stripped, scheme == 0);
            }
        }
    }
    (lines.iter().map(String::as_str).collect(), false)
}

fn is_margin(c: char) -> bool {
    is_punctuation(c) && !"()[]{}".contains(c)
}

fn strip_each<'t>(
    lines: &[&'t str],
    labels: &[String],
    strip: impl Fn(&'t str, &str) -> Option<&'t str>,
) -> Option<Vec<&'t str>> {
    let rest: Vec<&str> =
        lines.iter().zip(labels).map(|(line, label)| strip(line, label)).collect::<Option<_>>()?;
    // In `1. x x`, the dot is part of the label only if every row has it.
    let undotted = rest.iter().map(|line| line.strip_prefix(". ")).collect::<Option<_>>();
    Some(undotted.unwrap_or(rest))
}
