<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.04">
  <BkToCstmrDbtCdtNtfctn>
    <GrpHdr><MsgId>M-54</MsgId><CreDtTm>2026-03-03T05:00:00</CreDtTm></GrpHdr>
    <Ntfctn>
      <Id>N-1</Id>
      <CreDtTm>2026-03-03T05:00:00</CreDtTm>
      <Acct><Id><IBAN>NL00DEMO0000000001</IBAN></Id><Ownr><Nm>Heron Bikes</Nm></Ownr></Acct>
      <TxsSummry><TtlNtries><NbOfNtries>3</NbOfNtries><Sum>135.00</Sum></TtlNtries></TxsSummry>
      <Ntry>
        <Amt Ccy="EUR">75.00</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <ValDt><Dt>2026-03-02</Dt></ValDt>
        <AcctSvcrRef>B-6</AcctSvcrRef>
        <BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>IDDT</Cd><SubFmlyCd>ESDD</SubFmlyCd></Fmly></Domn></BkTxCd>
        <NtryDtls>
          <Btch><NbOfTxs>2</NbOfTxs></Btch>
          <TxDtls>
            <Refs><EndToEndId>D-1</EndToEndId><MndtId>MD-001</MndtId></Refs>
            <Amt Ccy="EUR">50.00</Amt>
            <CdtDbtInd>CRDT</CdtDbtInd>
            <RltdPties><Dbtr><Nm>A. Reed</Nm></Dbtr><DbtrAcct><Id><IBAN>NL00DEMO0000000005</IBAN></Id></DbtrAcct></RltdPties>
            <RmtInf><Ustrd>Lease, March</Ustrd></RmtInf>
          </TxDtls>
          <TxDtls>
            <Refs><EndToEndId>D-2</EndToEndId><MndtId>MD-002</MndtId></Refs>
            <Amt Ccy="EUR">25.00</Amt>
            <CdtDbtInd>CRDT</CdtDbtInd>
            <RltdPties><Dbtr><Nm>B. Sedge</Nm></Dbtr><DbtrAcct><Id><IBAN>NL00DEMO0000000006</IBAN></Id></DbtrAcct></RltdPties>
            <RmtInf><Strd><CdtrRefInf><Ref>RF002</Ref></CdtrRefInf><AddtlRmtInf>Lease</AddtlRmtInf></Strd></RmtInf>
          </TxDtls>
        </NtryDtls>
      </Ntry>
      <!-- A direct debit is returned. -->
      <Ntry>
        <Amt Ccy="EUR">25.00</Amt>
        <CdtDbtInd>DBIT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <AcctSvcrRef>B-7</AcctSvcrRef>
        <BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>IDDT</Cd><SubFmlyCd>UPDD</SubFmlyCd></Fmly></Domn></BkTxCd>
        <NtryDtls>
          <TxDtls>
            <Refs><EndToEndId>D-0</EndToEndId><MndtId>MD-003</MndtId></Refs>
            <Amt Ccy="EUR">25.00</Amt>
            <CdtDbtInd>DBIT</CdtDbtInd>
            <RltdPties>
              <Dbtr><Nm>C. Rush</Nm></Dbtr>
              <DbtrAcct><Id><IBAN>NL00DEMO0000000007</IBAN></Id></DbtrAcct>
              <Cdtr><Nm>Heron Bikes</Nm></Cdtr>
            </RltdPties>
            <RtrInf><Rsn><Cd>AM04</Cd></Rsn></RtrInf>
          </TxDtls>
        </NtryDtls>
      </Ntry>
      <!-- The parts are in another currency. -->
      <Ntry>
        <Amt Ccy="EUR">35.00</Amt>
        <CdtDbtInd>DBIT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <AcctSvcrRef>B-8</AcctSvcrRef>
        <BkTxCd><Prtry><Cd>201</Cd></Prtry></BkTxCd>
        <NtryDtls>
          <TxDtls><Amt Ccy="GBP">10.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><RltdPties><Cdtr><Nm>Chain Ltd</Nm></Cdtr></RltdPties></TxDtls>
          <TxDtls><Amt Ccy="GBP">20.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><RltdPties><Cdtr><Nm>Pedal Ltd</Nm></Cdtr></RltdPties></TxDtls>
        </NtryDtls>
      </Ntry>
    </Ntfctn>
  </BkToCstmrDbtCdtNtfctn>
</Document>
