#![no_main]

use morris_core::record::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for entry in Reader::new(bytes).flatten() {
        let record = entry.record();
        assert_eq!(record.to_game().moves().len(), record.main_line().plies().len());
        let text = record.to_string();
        let again: Vec<_> = Reader::new(text.as_bytes()).collect();
        let unchanged = matches!(&again[..], [Ok(only)] if only.record() == record);
        assert!(unchanged, "{text}\n{record:?}\n{again:?}");
    }
});
