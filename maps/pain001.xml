<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.001.001.03">
  <CstmrCdtTrfInitn>
    <GrpHdr>
      <MsgId>P-1</MsgId>
      <CreDtTm>2026-03-01T10:00:00</CreDtTm>
      <NbOfTxs>3</NbOfTxs>
      <CtrlSum>580.00</CtrlSum>
      <InitgPty><Nm>Heron Bikes</Nm></InitgPty>
    </GrpHdr>
    <PmtInf>
      <PmtInfId>P-1-A</PmtInfId>
      <PmtMtd>TRF</PmtMtd>
      <NbOfTxs>2</NbOfTxs>
      <CtrlSum>500.00</CtrlSum>
      <ReqdExctnDt>2026-03-02</ReqdExctnDt>
      <Dbtr><Nm>Heron Bikes</Nm></Dbtr>
      <DbtrAcct><Id><IBAN>NL00DEMO0000000001</IBAN></Id></DbtrAcct>
      <DbtrAgt><FinInstnId><BIC>DEMONL2A</BIC></FinInstnId></DbtrAgt>
      <CdtTrfTxInf>
        <PmtId><InstrId>I-2</InstrId><EndToEndId>E-2</EndToEndId></PmtId>
        <Amt><InstdAmt Ccy="EUR">300.10</InstdAmt></Amt>
        <CdtrAgt><FinInstnId><BIC>DEMODEFF</BIC></FinInstnId></CdtrAgt>
        <Cdtr><Nm>Spoke Works</Nm></Cdtr>
        <CdtrAcct><Id><IBAN>DE00000000000000000008</IBAN></Id></CdtrAcct>
        <RmtInf><Strd><CdtrRefInf><Ref>RF001</Ref></CdtrRefInf></Strd><Strd><RfrdDocInf><Nb>77</Nb></RfrdDocInf></Strd></RmtInf>
      </CdtTrfTxInf>
      <CdtTrfTxInf>
        <PmtId><EndToEndId>E-3</EndToEndId></PmtId>
        <Amt><InstdAmt Ccy="EUR">199.90</InstdAmt></Amt>
        <Cdtr><Nm>Saddle Supply</Nm></Cdtr>
        <CdtrAcct><Id><IBAN>BE00000000000009</IBAN></Id></CdtrAcct>
        <Purp><Cd>SUPP</Cd></Purp>
        <RmtInf><Ustrd>Saddles,</Ustrd><Ustrd>February</Ustrd></RmtInf>
      </CdtTrfTxInf>
    </PmtInf>
    <PmtInf>
      <PmtInfId>P-1-B</PmtInfId>
      <PmtMtd>TRF</PmtMtd>
      <ReqdExctnDt>2026-03-05</ReqdExctnDt>
      <Dbtr><Nm>Heron Bikes</Nm></Dbtr>
      <DbtrAcct><Id><Othr><Id>000777</Id></Othr></Id></DbtrAcct>
      <DbtrAgt><FinInstnId><BIC>DEMONL2A</BIC></FinInstnId></DbtrAgt>
      <CdtTrfTxInf>
        <PmtId><EndToEndId>E-4</EndToEndId></PmtId>
        <Amt><EqvtAmt><Amt Ccy="EUR">80.00</Amt><CcyOfTrf>USD</CcyOfTrf></EqvtAmt></Amt>
        <CdtrAgt><FinInstnId><ClrSysMmbId><MmbId>000000010</MmbId></ClrSysMmbId></FinInstnId></CdtrAgt>
        <Cdtr><Nm>Valve Inc</Nm></Cdtr>
        <CdtrAcct><Id><Othr><Id>0012345</Id></Othr></Id></CdtrAcct>
      </CdtTrfTxInf>
    </PmtInf>
  </CstmrCdtTrfInitn>
</Document>
