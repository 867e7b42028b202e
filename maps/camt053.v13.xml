<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.13">
  <BkToCstmrStmt>
    <GrpHdr><MsgId>M-13</MsgId><CreDtTm>2026-09-15T05:00:00Z</CreDtTm></GrpHdr>
    <Stmt>
      <Id>13-A</Id>
      <Acct><Ccy>SEK</Ccy><Prxy><Id>till@heron.example</Id></Prxy></Acct>
      <Bal><Tp><CdOrPrtry><Cd>OPBD</Cd></CdOrPrtry></Tp><Amt Ccy="SEK">50</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-09-14</Dt></Dt></Bal>
      <Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="SEK">200</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-09-14</Dt></Dt></Bal>
      <Ntry>
        <Amt Ccy="SEK">300</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-09-14</Dt></BookgDt><BkTxCd/>
        <NtryDtls><TxDtls><RltdPties><Dbtr><Pty><Nm>Tove Häger</Nm></Pty></Dbtr><DbtrAcct><Prxy><Tp><Cd>TELE</Cd></Tp><Id>+46-700000001</Id></Prxy></DbtrAcct></RltdPties></TxDtls></NtryDtls>
      </Ntry>
      <Ntry>
        <Amt Ccy="SEK">120</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-09-14</Dt></BookgDt><BkTxCd/>
        <NtryDtls><TxDtls><RltdPties><Cdtr><Pty><Nm>Ekerverket AB</Nm></Pty></Cdtr><CdtrAcct><Prxy><Id>pay@ekerverket.example</Id></Prxy></CdtrAcct></RltdPties></TxDtls></NtryDtls>
      </Ntry>
      <Ntry>
        <Amt Ccy="SEK">30</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-09-14</Dt></BookgDt><BkTxCd/>
        <NtryDtls><TxDtls><RltdPties><Cdtr><Pty><Nm>Ekerverket AB</Nm></Pty></Cdtr><CdtrAcct><Id><IBAN>SE0000000000000000000002</IBAN></Id><Prxy><Id>pay@ekerverket.example</Id></Prxy></CdtrAcct></RltdPties></TxDtls></NtryDtls>
      </Ntry>
    </Stmt>
    <Stmt>
      <Id>13-B</Id>
      <Acct><Id><IBAN>SE0000000000000000000001</IBAN></Id><Ccy>SEK</Ccy><Prxy><Id>savings@heron.example</Id></Prxy></Acct>
      <Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="SEK">900</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-09-14</Dt></Dt></Bal>
    </Stmt>
  </BkToCstmrStmt>
</Document>
