<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.08">
  <BkToCstmrDbtCdtNtfctn>
    <GrpHdr><MsgId>M-55</MsgId><CreDtTm>2026-04-02T05:00:00Z</CreDtTm></GrpHdr>
    <Ntfctn>
      <Id>N-2</Id>
      <Acct><Id><IBAN>CH0000000000000000004</IBAN></Id></Acct>
      <Ntry>
        <NtryRef>R-1</NtryRef>
        <Amt Ccy="CHF">80</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <Sts><Cd>BOOK</Cd></Sts>
        <BookgDt><DtTm>2026-04-01T09:00:00Z</DtTm></BookgDt>
        <BkTxCd><Prtry><Cd>A1</Cd></Prtry></BkTxCd>
        <NtryDtls>
          <TxDtls>
            <RltdPties><Dbtr><Pty><Nm>Käserei Alp</Nm></Pty></Dbtr></RltdPties>
            <RmtInf><Strd><CdtrRefInf><Ref>000000000000000000000000011</Ref></CdtrRefInf></Strd></RmtInf>
          </TxDtls>
        </NtryDtls>
      </Ntry>
    </Ntfctn>
  </BkToCstmrDbtCdtNtfctn>
</Document>
