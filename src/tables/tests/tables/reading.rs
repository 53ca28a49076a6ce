//! Layouts, spellings and doubts in text files.

use crate::*;

const TRIANGLES: &str = "3 4 5 Scalene | 2 2 3 Isosceles";

#[test]
fn separators_and_formats() {
    let files = [
        "a,b,c,expected\n3,4,5,Scalene\n2,2,3,Isosceles",
        "\u{feff}a;b;c;expected\r\n3;4;5;Scalene\r\n2;2;3;Isosceles\r\n",
        "sep=;\ra;b;c;expected\r3;4;5;Scalene\r2;2;3;Isosceles",
        "a\tb\tc\twhy\texpected\n3\t4\t5\tx, y, z, w, v, u\tScalene\n2\t2\t3\t\tIsosceles",
        "A, B, C, Expected\n3, 4, 5, \"Scalene\"\n'2, 2.0, =\"3\", isoceles",
        "a，b，c，预期\n3，4，5，不等边三角形\n2，2，3，等腰三角形",
        "a  b  c  Expected output\n3  4  5  Scalene triangle\n2  2  3  Isosceles",
        "+--+\n| a | b | c | result |\n+--+\n| 3 | 4 | 5 | Scalene |\n| 2 | 2 | 3 | Isosceles |",
        "x|y\n-|-\n1|2\n\nText, here.\n\na|b|c|out\n-|-|-|-\n3|4|5|**Scalene**\n2|2|3|`Isosceles`",
        r#"[{"c":5,"a":3,"b":4,"expected":"Scalene"},{"a":2,"b":2,"c":3,"expected":"Isosceles"}]"#,
        r#"{"tests":[{"inputs":[3,4,5],"expected":"Scalene"},{"inputs":[2,2,3],"expected":"Isosceles"}]}"#,
        r#"{"input":{"a":3,"b":4,"c":5},"output":"Scalene"} {"input":{"a":2,"b":2,"c":3},"output":"Isosceles"}"#,
        r#"{"a":[3,2],"b":[4,2],"c":[5,3],"expected":["Scalene","Isosceles"]}"#,
        r#"[[[3,4,5],"Scalene"],[[2,2,3],"Isosceles"]]"#,
    ];
    check(&triangle(), TRIANGLES, &files);
}

#[test]
fn encodings() {
    let text = "编号,a,b,c,预期结果\n1,3,4,5,不等边三角形\n2,2,2,3,等腰三角形\n";
    let utf16 =
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    check(&triangle(), TRIANGLES, &[encoding_rs::GBK.encode(text).0.into_owned(), utf16]);
}

#[test]
fn layouts() {
    let files = [
        "Lab 1\n\nID,sideC,Side B (cm),Input a,Actual,Expected,Result\nT1,5,4,3,x,Scalene,pass\n\n\
         Equal sides\nT2,3,2,2,x,Isosceles\nTotal,8,6,5",
        "Case,Inputs,,,Expected output\n,a,b,c,\n1,3,4,5,Scalene\n,a,b,c,\n2,2,2,3,Isosceles",
        "a,b,c,Kind,Result\n3,4,5,Scalene,pass\n2,2,3,Isosceles,fail",
        "Test,Input,Expected\n1,\"(3, 4, 5)\",Scalene\n2,\"c=3, a = 2, b=2\",Isosceles",
        "3,4,5,Scalene\n2,2,3,Isosceles",
        "My tests\n1,3,4,5,right,Scalene\n2,2,2,3,two equal,Isosceles",
        "TC1 3 4 5 Scalene triangle\nTC2 2 2 3 Isosceles",
    ];
    check(&triangle(), TRIANGLES, &files);
    check(&triangle(), "3 4 5 ", &["a,b,c\n3,4,5", "id,a,b,c,notes\n1,3,4,5,x"]);
    check(&triangle(), "3 x  Scalene", &["a,b,c,expected\n3,x,,Scalene"]);
}

#[test]
fn dates() {
    let files = [
        "Day,Month,Year,Next day\n1,Feb,2001,02/02/2001\n20,3,2001,21/03/2001\n31,4,2001,invalid",
        "date,expected\n01.02.2001,2 Feb 2001\n20.03.2001,21.3.2001\n31.04.2001,-1/-1/-1",
        "date,expected\n36923,36924\n36970,36971\n2001-04-31,invalid",
        "2001,2,1,2001,2,2\n2001,3,20,2001,3,21\n2001,4,31,-1.0,-1.0,-1.0",
        "Input;Output date\n(1, 2, 2001);(2, 2, 2001)\n(20, 3, 2001);(21, 3, 2001)\n(31, 4, 2001);invalid",
        "1,2,2001,2/2/2001\n20,3,2001,21/3/2001\n31,4,2001,invalid",
        "Input,,,Expected,,,Actual\nday,month,year,day,month,year,day,month,year\n\
         1,2,2001,2,2,2001,9,9,9\n20,3,2001,21,3,2001\n31,4,2001,invalid",
        "month,day,year,month,day,year\n2,1,2001,2,2,2001\n3,20,2001,3,21,2001\n4,31,2001,-1,-1,-1",
    ];
    let expected = "2 1 2001 2/2/2001 | 3 20 2001 3/21/2001 | 4 31 2001 InvalidDate";
    check(&nextdate(), expected, &files);
    let month_of_13 = "date,expected\n13/1/2001,invalid\n6/31/2001,invalid";
    check(&nextdate(), "13 1 2001 InvalidDate | 6 31 2001 InvalidDate", &[month_of_13]);
}

#[test]
fn money() {
    let files = [
        "Locks;Stocks;Barrels;Commission\n10;11;9;100,75 €\n70;80;90;1.420",
        "locks,stocks,barrels,Expected sales,Expected commission\n10,11,9,1005,100.75\n70,80,90,7800,\"$1,420\"",
        "1,10,11,9,100.75\n2,70,80,90,1420",
    ];
    check(&commission(), "10 11 9 100.75 | 70 80 90 1420.00", &files);
}

#[test]
fn doubts_are_asked_about_and_a_mapping_settles_them() {
    let pairs = |pairs: &[(&str, &str)]| pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect();
    let none = Mapping::default;
    let cases = [
        (
            triangle(),
            "a,b,c,output\n3,4,5,2\n2,2,3,3\n4,5,6,2",
            "Row 2 and 1 more: what does “2” mean? | Row 3: what does “3” mean?",
            Mapping { labels: pairs(&[("2", "scalene"), ("3", "Isosceles")]), ..none() },
            "3 4 5 Scalene | 2 2 3 Isosceles | 4 5 6 Scalene",
        ),
        (
            triangle(),
            "a,b,third,Actual output\n3,4,5,Scalene",
            "Which column holds “c”? | Which column holds “expected”?",
            Mapping { columns: pairs(&[("c", "Third"), ("expected", "4")]), ..none() },
            "3 4 5 Scalene",
        ),
        (
            // Only day first would pass, and that must not decide it.
            nextdate(),
            "month,day,year,expected\n\n2,2,2001,03/02/2001",
            "Row 3: does “03/02/2001” start with the month or the day?",
            Mapping { date_order: Some(DateOrder::DayFirst), ..none() },
            "2 2 2001 2/3/2001",
        ),
        (
            commission(),
            "locks;stocks;barrels;commission\n70;80;90;1.420",
            "Row 2: is the decimal mark in “1.420” a point or a comma?",
            Mapping { decimal_mark: Some(DecimalMark::Comma), ..none() },
            "70 80 90 1420.00",
        ),
        (
            commission(),
            "locks,stocks,barrels,Expected sales,Commission\n10,11,9,1005,100.75",
            "Which column holds “expected”?",
            Mapping { columns: pairs(&[("expected", "commission")]), ..none() },
            "10 11 9 100.75",
        ),
        (
            commission(),
            "10,11,9,1005,100.75\n70,80,90,7800,1420",
            "Which column holds “expected”?",
            Mapping { columns: pairs(&[("expected", "5")]), ..none() },
            "10 11 9 100.75 | 70 80 90 1420.00",
        ),
        (
            triangle(),
            "# One\n\na|b|c|out\n-|-|-|-\n3|4|5|Scalene\n\n# Two\n\nc|b|a|out\n-|-|-|-\n3|2|2|Isosceles",
            "Several tables hold tests. Which is meant?",
            Mapping { sheet: Some(ALL_SHEETS.into()), ..none() },
            TRIANGLES,
        ),
    ];
    for (shape, file, questions, mapping, tests) in cases {
        check(&shape, questions, &[file]);
        assert_eq!(outcome(&shape, file, &mapping), tests);
    }
}

#[test]
fn unusable_files_name_the_cause() {
    let unclosed = "a,b,c,expected\n3,4,5,\"Scalene\n2,2,3,Isosceles\n";
    check(&triangle(), "line 2: a quotation mark is never closed", &[unclosed]);
    check(
        &triangle(),
        "no tests were found: start with a header such as a,b,c,expected",
        &["", "\n"],
    );
    check(&triangle(), "the JSON can't be read: trailing comma at line 2 column 1", &["[[1],\n]"]);
}

#[test]
fn no_file_makes_the_reader_panic() {
    let pieces = [
        "a", "b", "c", "month", "day", "year", "date", "expected", "input", "next day", "1", "13",
        "2001", "-", ",", ",", ",", ";", "\t", "\n", "\n", "\"", "|", "-|-\n", "[", "]", "{", "}",
        ":", " ", "/", ".", "=", "年", "，", "sep=", "Scalene", "(", "'",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut tests = 0;
    for shape in [triangle(), nextdate(), commission(), Shape::default()] {
        for _ in 0..5_000 {
            let start = random.choice(["", "a,b,c,expected\n", "date,expected\n", "1,2,3\n"]);
            let rest = (0..random.u8(0..40)).filter_map(|_| random.choice(pieces));
            let file: String = start.into_iter().chain(rest).collect();
            for row in read(file.as_bytes(), &shape, &Mapping::default()).unwrap_or_default().rows {
                assert_eq!(row.len(), shape.header().len(), "{file}");
                tests += 1;
            }
        }
    }
    assert!(tests > 1_000);
}
