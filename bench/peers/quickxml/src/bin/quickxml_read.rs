//! Yardstick: quick-xml merely reading. It splits the file into events and matches end tags,
//! but parses no attribute, decodes no text and writes no row.
//! usage: quickxml_read FILE
use quick_xml::{events::Event, Reader};
use std::{fs::File, io::BufReader};

fn main() {
    let file = File::open(std::env::args().nth(1).unwrap()).unwrap();
    let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 18, file));
    let (mut buf, mut events) = (Vec::new(), 0u64);
    while !matches!(reader.read_event_into(&mut buf).unwrap(), Event::Eof) {
        events += 1;
        buf.clear();
    }
    println!("{events}");
}
