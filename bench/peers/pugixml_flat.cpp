// Yardstick: the converter a C++ programmer would write by hand on pugixml, which holds the whole document.
// usage: pugixml_flat employers|orders|posts|pages|roms FILE
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <pugixml.hpp>
#include <string>

static std::string out;

static void flush() {
  fwrite(out.data(), 1, out.size(), stdout);
  out.clear();
}

// Each cell is followed by a comma, which row turns into the end of the line.
static void add(std::string &to, std::initializer_list<const char *> cells) {
  for (const char *cell : cells) {
    size_t plain = strcspn(cell, ",\"\r\n");
    if (!cell[plain]) {
      to.append(cell, plain);
    } else {
      to += '"';
      for (const char *quote; (quote = strchr(cell, '"')); cell = quote + 1) to.append(cell, quote + 1) += '"';
      to.append(cell) += '"';
    }
    to += ',';
  }
}

static std::string shared(std::initializer_list<const char *> cells) {
  std::string text;
  add(text, cells);
  return text;
}

static void row(const std::string &start, std::initializer_list<const char *> cells) {
  add(out += start, cells);
  out.back() = '\n';
  if (out.size() > 1 << 18) flush();
}

static const char *attr(pugi::xml_node n, const char *name) { return n.attribute(name).value(); }

static void employers(pugi::xml_node root) {
  out = "MsgId,EmployerNr,Employer,City,EmployeeNr,DOB,FamilyName,Initials,Gender,Nat,EmploymentDate\n";
  const char *id = root.child("MsgProperties").child_value("MsgId");
  for (auto e : root.children("Employer")) {
    auto start = shared({id, e.child_value("EmployerNr"), e.child_value("Name"), e.child("Address").child_value("City")});
    for (auto p : e.children("Employee"))
      row(start, {p.child_value("EmployeeNr"), p.child_value("DOB"), p.child_value("FamilyName"), p.child_value("Initials"),
                  p.child_value("Gender"), p.child_value("Nat"), p.child_value("EmploymentDate")});
  }
}

static void orders(pugi::xml_node root) {
  out = "OrderId,Customer,OrderDate,Sku,Description,Quantity,Price,Currency\n";
  for (auto o : root.children("Order")) {
    auto start = shared({attr(o, "id"), o.child_value("CustomerName"), o.child_value("OrderDate")});
    for (auto i : o.child("Items").children("Item")) {
      auto price = i.child("Price");
      row(start, {attr(i, "sku"), i.child_value("Description"), i.child_value("Quantity"), price.child_value(), attr(price, "currency")});
    }
  }
}

static void posts(pugi::xml_node root) {
  out = "Id,Created,Score,Title,Body\n";
  for (auto p : root.children("row"))
    row("", {attr(p, "Id"), attr(p, "CreationDate"), attr(p, "Score"), attr(p, "Title"), attr(p, "Body")});
}

static void pages(pugi::xml_node root) {
  out = "PageId,Title,RevisionId,Timestamp,User\n";
  for (auto p : root.children("page")) {
    auto start = shared({p.child_value("id"), p.child_value("title")});
    for (auto r : p.children("revision"))
      row(start, {r.child_value("id"), r.child_value("timestamp"), r.child("contributor").child_value("username")});
  }
}

static void roms(pugi::xml_node root) {
  out = "List,Software,Title,Year,Publisher,Part,Rom,Size,Crc,Sha1\n";
  for (auto list : root.children("softwarelist"))
    for (auto s : list.children("software")) {
      auto start = shared({attr(list, "name"), attr(s, "name"), s.child_value("description"), s.child_value("year"), s.child_value("publisher")});
      for (auto part : s.children("part"))
        for (auto area : part.children("dataarea"))
          for (auto r : area.children("rom"))
            row(start, {attr(part, "name"), attr(r, "name"), attr(r, "size"), attr(r, "crc"), attr(r, "sha1")});
    }
}

int main(int argc, char **argv) {
  pugi::xml_document document;
  if (argc != 3 || !document.load_file(argv[2], pugi::parse_default | pugi::parse_embed_pcdata)) return 1;
  std::string shape = argv[1];
  auto convert = shape == "employers" ? employers : shape == "orders" ? orders : shape == "posts" ? posts : shape == "pages" ? pages : roms;
  convert(document.document_element());
  flush();
}
