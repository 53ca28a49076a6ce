//! The model syntax.

use crate::{array, design, every_row};
use edgebook_covering::{Design, Model};

const PARAMETERS: &str = "Size: 5, 40, 300\nFile system: FAT, FAT32, NTFS | Other\nLimit: <Size>\n";

#[test]
fn constraints_mean_what_they_say() {
    type Meaning = fn(usize, usize, usize) -> bool;
    let cases: [(&str, Meaning); 10] = [
        ("[size] < 40.5;", |s, _, _| s < 2),
        ("[File system] like \"fat*\";", |_, f, _| f < 2),
        ("[File system] NOT LIKE \"F?T\";", |_, f, _| f > 0),
        ("[Size] not in {5, 300};", |s, _, _| s == 1),
        ("[File system] > \"fat\";", |_, f, _| f > 0),
        ("[Size] <= [Limit];", |s, _, l| s <= l),
        ("[Size] = 5 OR [Size] = 40 AND [Limit] = 5;", |s, _, l| s == 0 || (s == 1 && l == 0)),
        ("NOT [Size] = 5 AND [Limit] = 5;", |s, _, l| s != 0 && l == 0),
        ("IF\n[Size]=5\n# why\nTHEN[Limit]=40 ELSE [Limit]<>40;", |s, _, l| (s == 0) == (l == 1)),
        ("[File system] <> \"Other\"; IsPositive(Size);", |_, _, _| true),
    ];
    for (constraint, meaning) in cases {
        let model = Model::parse(&format!("{PARAMETERS}{constraint}")).unwrap();
        for row in every_row(&model) {
            let holds = model.constraints.iter().all(|constraint| constraint.formula.holds(&row));
            assert_eq!(holds, meaning(row[0], row[1], row[2]), "{constraint} {row:?}");
        }
    }
}

#[test]
fn values_keep_their_marks_aliases_and_weights() {
    let model = Model::parse("# a comment\nIf needed,C#,~-1 | minus,x (10),f(x)").unwrap();
    let rows = [[0], [1], [1], [1], [2], [3]].map(Vec::from);
    assert_eq!(model.spell(&rows).concat(), ["C#", "~-1", "~minus", "~-1", "x", "f(x)"]);
    assert_eq!((model.names(), model.value((0, 2)).weight), (vec!["If needed".to_owned()], 10));
    let found = ["c#", "-1.0", "~MINUS", "y"].map(|text| model.parameters[0].find(text));
    assert_eq!(found, [Some(0), Some(1), Some(1), None]);
}

#[test]
fn files_as_they_are_saved_give_the_same_array() {
    let clean = format!("{PARAMETERS}IF [Size] = 5\nTHEN [Limit] > 5;\n");
    let expected = array(&design(&clean, 2));
    for saved in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', " \r\n"),
        clean.replace('\n', "\r"),
        clean.replace(", ", ",\t"),
    ] {
        assert_eq!(array(&design(&saved, 2)), expected);
    }
}

#[test]
fn mistakes_and_oddities_are_named_with_their_line() {
    let message = |tail: &str| match Model::parse(&format!("{PARAMETERS}{tail}"))
        .and_then(|m| Design::new(m, 2))
    {
        Ok(design) => format!("warning {}", design.warnings[0]),
        Err(error) => error.to_string(),
    };
    for (tail, expected) in [
        ("size: 1", "line 4: `size` is defined twice"),
        ("[Sise] = 5;", "line 4: no parameter `Sise`"),
        ("[Size] = 5\n[Limit] = 5;", "line 4: this constraint needs a `;`"),
        ("[Size] = \"5\";", "line 4: `Size` holds only numbers"),
        ("{ Size, Limit } @ 3", "line 4: after this sub-model"),
        ("[Size] <> 6;", "warning line 4: `Size` has no value `6`"),
        ("[Size] > 5;", "warning line 4: Size = 5 is impossible"),
        (
            "[Size] > 5;\n[File system] <> \"FAT\";\n[Size] < [Limit];\n[Limit] < 300;",
            "line 4: no row of valid values is possible: the constraints on lines 4, 6, 7 conflict",
        ),
    ] {
        assert!(message(tail).starts_with(expected), "{}", message(tail));
    }
}

#[test]
fn rows_that_the_model_forbids_earn_nothing() {
    let design = design("A: 1, 2, ~0\nB: 1, 2, ~0\n[A] <> 2 OR [B] <> 2;", 2);
    let rows = [["1", "1"], ["1", "1"], ["2", "2"], ["0", "0"], ["1", "7"], ["1", ""], ["0", "2"]];
    let score = design.score(&rows.map(|row| row.map(String::from).to_vec()));
    let gains: Vec<_> = score.rows.into_iter().map(Result::ok).collect();
    assert_eq!(gains, [Some(1), Some(0), None, None, None, None, Some(1)]);
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "IF ",
        "THEN ",
        "NOT ",
        "[Size]",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "\"",
        "\\",
        "é",
        "\n",
        ";",
        ":",
        ",",
        "~",
        "|",
        "<",
        ">",
        "=",
        "5",
        " IN ",
        " LIKE ",
        "@",
        "#",
        "IsNegative(",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let tail: String = (0..random.u8(..12))
            .map(|_| pieces[usize::from(random.u8(..pieces.len() as u8))])
            .collect();
        let source = format!("{PARAMETERS}{tail}");
        if let Err(error) = Model::parse(&source).and_then(|model| Design::new(model, 2)) {
            assert!(source.get(error.place.bytes).is_some(), "{source}");
        }
    }
    assert!(Model::parse(&format!("{PARAMETERS}{}", "(".repeat(100_000))).is_err());
}
