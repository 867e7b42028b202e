<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.050/cXML.dtd">
<!-- Invented sample. -->
<cXML payloadID="1005@example.com" timestamp="2026-03-02T09:30:00+01:00">
  <Header>
    <From><Credential domain="NetworkID"><Identity>buyer</Identity></Credential><Credential domain="SystemID"><Identity>ERP1</Identity></Credential></From>
    <To><Credential domain="NetworkID"><Identity>supplier</Identity></Credential></To>
    <Sender><Credential domain="NetworkID"><Identity>buyer</Identity><SharedSecret>invented</SharedSecret></Credential><UserAgent>Sample</UserAgent></Sender>
  </Header>
  <Request>
    <OrderRequest>
      <OrderRequestHeader orderID="PO-0044" orderDate="2026-03-02" type="delete">
        <Total><Money currency="EUR"/></Total>
        <BillTo><Address><Name xml:lang="en">Example Holding</Name></Address></BillTo>
      </OrderRequestHeader>
    </OrderRequest>
  </Request>
</cXML>
