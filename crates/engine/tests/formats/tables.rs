use lemmary_engine::formats::read_rows;

fn rows(text: &str) -> Vec<Vec<String>> {
    read_rows("pairs.tsv", text.as_bytes(), &["a", "b"], &[]).unwrap()
}

#[test]
fn a_quotation_mark_in_plain_tsv_is_an_ordinary_character() {
    assert_eq!(rows("a\tb\n\"one\tx\ntwo\"\ty\n"), [["\"one", "x"], ["two\"", "y"]]);
    assert_eq!(rows("a\tb\nx\t\"one\ntwo\"\ty\n"), [["x", "\"one"], ["two\"", "y"]]);
    assert_eq!(rows("a\tb\n\"Yes,\" she said\tx\n"), [["\"Yes,\" she said", "x"]]);
    assert_eq!(rows("a\tb\n\"Yes\"\tx\n"), [["\"Yes\"", "x"]]);
}

#[test]
fn tsv_quoted_by_excel_or_r_is_unquoted() {
    assert_eq!(rows("a\tb\r\n\"6\"\" nail\"\t\"two\nlines\"\r\n"), [["6\" nail", "two\nlines"]]);
    assert_eq!(rows("a\tb\n\"salt, coarse\"\tx\n"), [["salt, coarse", "x"]]);
    assert_eq!(rows("\"a\"\t\"b\"\n\"x\"\t\"y\"\n"), [["x", "y"]]);
}

#[test]
fn cells_come_in_the_order_asked_for_and_context_keeps_its_spaces() {
    let text = "My items\n\nRight;Keyword;LEFT\n rose.; tide ;The \n";
    let cells = read_rows("items.csv", text.as_bytes(), &["left", "keyword", "right"], &["pos"]).unwrap();
    assert_eq!(cells, [["The ", "tide", " rose.", ""]]);
}

#[test]
fn a_list_of_terms_is_not_split_at_its_commas() {
    let cells = read_rows("terms.tsv", b"term\nsalt, coarse\noil, crude\ngas, natural\n", &["term"], &[]).unwrap();
    assert_eq!(cells, [["salt, coarse"], ["oil, crude"], ["gas, natural"]]);
}

#[test]
fn a_missing_column_and_an_open_quotation_are_refused_with_their_line() {
    let refusal = |text: &str| read_rows("pairs.csv", text.as_bytes(), &["a", "b"], &[]).unwrap_err().to_string();
    assert!(refusal("\na,c\n1,2\n").starts_with("pairs.csv, line 2: there is no column “b” among: a, c"));
    assert!(refusal("a,b\r\n1,2\r\n\"3,4\r\n5,6\r\n").starts_with("pairs.csv, line 3: a cell opens"));
}
