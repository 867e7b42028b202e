<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Envelope xmlns="urn:example:envelope">
  <Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.09">
    <CstmrCdtTrfInitn>
      <GrpHdr><MsgId>P-9</MsgId><CreDtTm>2026-04-01T10:00:00Z</CreDtTm><NbOfTxs>1</NbOfTxs><InitgPty><Nm>Heron Bikes</Nm></InitgPty></GrpHdr>
      <PmtInf>
        <PmtInfId>P-9-A</PmtInfId>
        <PmtMtd>TRF</PmtMtd>
        <ReqdExctnDt><DtTm>2026-04-02T08:00:00+02:00</DtTm></ReqdExctnDt>
        <Dbtr><Nm>Heron Bikes</Nm></Dbtr>
        <DbtrAcct><Id><IBAN>CH0000000000000000004</IBAN></Id></DbtrAcct>
        <DbtrAgt><FinInstnId><BICFI>DEMOCHZZ</BICFI></FinInstnId></DbtrAgt>
        <CdtTrfTxInf>
          <PmtId><EndToEndId>E-9</EndToEndId></PmtId>
          <Amt><InstdAmt Ccy="CHF">12</InstdAmt></Amt>
          <CdtrAgt><FinInstnId><BICFI>DEMOCHBB</BICFI><ClrSysMmbId><MmbId>100</MmbId></ClrSysMmbId></FinInstnId></CdtrAgt>
          <Cdtr><Nm>Käserei Alp</Nm></Cdtr>
          <CdtrAcct><Id><IBAN>CH0000000000000000010</IBAN></Id></CdtrAcct>
        </CdtTrfTxInf>
      </PmtInf>
    </CstmrCdtTrfInitn>
  </Document>
</Envelope>
