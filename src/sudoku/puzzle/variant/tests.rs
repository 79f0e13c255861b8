use super::*;

fn spans(variant: &Variant, size: usize, family: &str) -> Vec<String> {
    let rules = variant.rules(size).unwrap();
    rules.regions_of(family).map(|region| format!("{}:{}", region.cells[0], region.cells[size - 1])).collect()
}

#[test]
fn every_built_in_variant_loads_under_each_of_its_names() {
    for entry in &BUILT_IN {
        for name in entry.names {
            let variant = Variant::named(name).unwrap();
            assert_eq!(variant.name(), entry.names[0]);
            assert!(variant.rules(variant.size().unwrap_or(9)).unwrap().is_latin());
        }
    }
}

#[test]
fn hyper_windows_stand_one_cell_in_at_every_order() {
    let hyper = Variant::named("hyper").unwrap();
    assert_eq!(spans(&hyper, 9, "window"), ["r2c2:r4c4", "r2c6:r4c8", "r6c2:r8c4", "r6c6:r8c8"]);
    assert_eq!(spans(&hyper, 4, "window"), ["r2c2:r3c3"]);
    assert_eq!(spans(&hyper, 16, "window").len(), 9);
}

#[test]
fn boxes_may_be_rectangular() {
    let boxes = spans(&Variant::named("six").unwrap(), 6, "box");
    assert_eq!(boxes[..3], ["r1c1:r2c3", "r1c4:r2c6", "r3c1:r4c3"]);
}

#[test]
fn a_malformed_file_names_its_place_and_cause() {
    let head = "version = 1\nname = 'mine'\nsize = 4\n[[regions]]\nfamily = 'blob'\n";
    for (table, expected) in [
        ("shape = 'circles'", "line 6: unknown variant `circles`"),
        ("shap = 'rows'", "line 6: unknown field `shap`"),
        ("shape = ", "line 6:"),
        ("", "line 4: family \"blob\": give exactly one"),
        ("cells = ['r1c1:r1c3']", "has 3 cells, but needs 4"),
        ("cells = ['r1c1:r1c3 r1c2']", "r1c2 stands twice"),
        ("cells = ['r1c1:r1c5']", "\"r1c5\" is not a cell"),
        ("map = '1122 1122 3344 3343'", "region \"3\" of the map, from r3c1, has 5 cells"),
        ("map = '1122'", "the map has 4 cells, but needs 16"),
        ("shape = 'boxes'\nheight = 0\nwidth = 4", "has 0 cells"),
        ("shape = 'boxes'\ngap = 3", "no regions"),
    ] {
        let error = Variant::from_toml(&format!("{head}{table}")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn newer_versions_and_huge_sizes_are_refused() {
    let error = |text: &str| Variant::from_toml(text).unwrap_err().to_string();
    assert!(error("version = 2\ncages = []").contains("reads version 1"));
    assert!(error("version = 1\nname = 'a'\nsize = 99999999999\nregions = []").contains("2 to 100"));
}
