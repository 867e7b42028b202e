<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.12">
  <CstmrCdtTrfInitn>
    <GrpHdr><MsgId>P-12</MsgId><CreDtTm>2026-09-13T10:00:00Z</CreDtTm><NbOfTxs>2</NbOfTxs><CtrlSum>150</CtrlSum><InitgPty><Nm>Heron Bikes</Nm></InitgPty></GrpHdr>
    <PmtInf>
      <PmtInfId>12-A</PmtInfId>
      <PmtMtd>TRF</PmtMtd>
      <ReqdExctnDt><Dt>2026-09-14</Dt></ReqdExctnDt>
      <Dbtr><Nm>Heron Bikes</Nm></Dbtr>
      <DbtrAcct><Prxy><Id>till@heron.example</Id></Prxy></DbtrAcct>
      <DbtrAgt><FinInstnId><BICFI>DEMOSESS</BICFI></FinInstnId></DbtrAgt>
      <CdtTrfTxInf>
        <PmtId><EndToEndId>E-12-A</EndToEndId></PmtId>
        <Amt><InstdAmt Ccy="SEK">120</InstdAmt></Amt>
        <Cdtr><Nm>Ekerverket AB</Nm></Cdtr>
        <CdtrAcct><Prxy><Id>pay@ekerverket.example</Id></Prxy></CdtrAcct>
      </CdtTrfTxInf>
    </PmtInf>
    <PmtInf>
      <PmtInfId>12-B</PmtInfId>
      <PmtMtd>TRF</PmtMtd>
      <ReqdExctnDt><Dt>2026-09-14</Dt></ReqdExctnDt>
      <Dbtr><Nm>Heron Bikes</Nm></Dbtr>
      <DbtrAcct><Id><IBAN>SE0000000000000000000001</IBAN></Id><Prxy><Id>till@heron.example</Id></Prxy></DbtrAcct>
      <DbtrAgt><FinInstnId><BICFI>DEMOSESS</BICFI></FinInstnId></DbtrAgt>
      <CdtTrfTxInf>
        <PmtId><EndToEndId>E-12-B</EndToEndId></PmtId>
        <Amt><InstdAmt Ccy="SEK">30</InstdAmt></Amt>
        <Cdtr><Nm>Ekerverket AB</Nm></Cdtr>
        <CdtrAcct><Id><IBAN>SE0000000000000000000002</IBAN></Id><Prxy><Id>pay@ekerverket.example</Id></Prxy></CdtrAcct>
      </CdtTrfTxInf>
    </PmtInf>
  </CstmrCdtTrfInitn>
</Document>
