<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">
  <BkToCstmrStmt>
    <GrpHdr><MsgId>M-0302</MsgId><CreDtTm>2026-03-03T05:00:00+01:00</CreDtTm></GrpHdr>
    <Stmt>
      <Id>S-41</Id>
      <ElctrncSeqNb>41</ElctrncSeqNb>
      <CreDtTm>2026-03-03T05:00:00+01:00</CreDtTm>
      <FrToDt><FrDtTm>2026-03-02T00:00:00</FrDtTm><ToDtTm>2026-03-02T23:59:59</ToDtTm></FrToDt>
      <Acct><Id><IBAN>NL00DEMO0000000001</IBAN></Id><Ccy>EUR</Ccy><Ownr><Nm>Heron Bikes</Nm></Ownr></Acct>
      <Bal><Tp><CdOrPrtry><Cd>PRCD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">100.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Dt><Dt>2026-03-01</Dt></Dt></Bal>
      <Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">707.60</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-03-02</Dt></Dt></Bal>
      <TxsSummry>
        <TtlNtries><NbOfNtries>5</NbOfNtries></TtlNtries>
        <TtlCdtNtries><Sum>1320.10</Sum></TtlCdtNtries>
        <TtlDbtNtries><Sum>512.50</Sum></TtlDbtNtries>
      </TxsSummry>
      <Ntry>
        <Amt Ccy="EUR">1210.10</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <ValDt><Dt>2026-03-03</Dt></ValDt>
        <AcctSvcrRef>B-1</AcctSvcrRef>
        <BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>RCDT</Cd><SubFmlyCd>ESCT</SubFmlyCd></Fmly></Domn></BkTxCd>
        <NtryDtls>
          <TxDtls>
            <Refs><EndToEndId>E-1</EndToEndId></Refs>
            <AmtDtls><InstdAmt><Amt Ccy="USD">1300.00</Amt></InstdAmt></AmtDtls>
            <RltdPties>
              <Dbtr><Nm>Moss &amp; Fern</Nm></Dbtr>
              <DbtrAcct><Id><IBAN>DE00000000000000000002</IBAN></Id></DbtrAcct>
              <Cdtr><Nm>Heron Bikes</Nm></Cdtr>
            </RltdPties>
            <RmtInf><Ustrd>Invoices 17</Ustrd><Ustrd>and 18</Ustrd></RmtInf>
          </TxDtls>
        </NtryDtls>
      </Ntry>
      <!-- No details. -->
      <Ntry>
        <Amt Ccy="EUR">12.5</Amt>
        <CdtDbtInd>DBIT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02+01:00</Dt></BookgDt>
        <AcctSvcrRef>B-2</AcctSvcrRef>
        <BkTxCd><Prtry><Cd>805</Cd></Prtry></BkTxCd>
        <AddtlNtryInf>Account fee</AddtlNtryInf>
      </Ntry>
      <!-- The parts add up, over two NtryDtls. -->
      <Ntry>
        <Amt Ccy="EUR">500.00</Amt>
        <CdtDbtInd>DBIT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <AcctSvcrRef>B-3</AcctSvcrRef>
        <BkTxCd><Prtry><Cd>191</Cd></Prtry></BkTxCd>
        <NtryDtls>
          <TxDtls>
            <Refs><EndToEndId>E-2</EndToEndId></Refs>
            <AmtDtls><TxAmt><Amt Ccy="EUR">300.10</Amt></TxAmt></AmtDtls>
            <RltdPties><Cdtr><Nm>Spoke Works</Nm></Cdtr><CdtrAcct><Id><Othr><Id>0042</Id></Othr></Id></CdtrAcct></RltdPties>
            <RmtInf><Strd><CdtrRefInf><Ref>RF001</Ref></CdtrRefInf></Strd><Strd><RfrdDocInf><Nb>77</Nb></RfrdDocInf></Strd></RmtInf>
          </TxDtls>
        </NtryDtls>
        <NtryDtls>
          <TxDtls>
            <Refs><EndToEndId>E-3</EndToEndId></Refs>
            <AmtDtls><InstdAmt><Amt Ccy="EUR">199.90</Amt></InstdAmt></AmtDtls>
            <RltdPties><Cdtr><Nm>Saddle Supply</Nm></Cdtr></RltdPties>
          </TxDtls>
        </NtryDtls>
      </Ntry>
      <!-- The bank kept a fee, so the parts do not add up. -->
      <Ntry>
        <Amt Ccy="EUR">70.00</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <AcctSvcrRef>B-4</AcctSvcrRef>
        <BkTxCd><Prtry><Cd>192</Cd></Prtry></BkTxCd>
        <NtryDtls>
          <TxDtls><AmtDtls><TxAmt><Amt Ccy="EUR">50.00</Amt></TxAmt></AmtDtls><RltdPties><Dbtr><Nm>A. Reed</Nm></Dbtr></RltdPties></TxDtls>
          <TxDtls><AmtDtls><TxAmt><Amt Ccy="EUR">21.00</Amt></TxAmt></AmtDtls><RltdPties><Dbtr><Nm>B. Sedge</Nm></Dbtr></RltdPties></TxDtls>
        </NtryDtls>
        <AddtlNtryInf>Card takings</AddtlNtryInf>
      </Ntry>
      <!-- A payment comes back. -->
      <Ntry>
        <Amt Ccy="EUR">40.00</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <RvslInd>true</RvslInd>
        <Sts>BOOK</Sts>
        <BookgDt><Dt>2026-03-02</Dt></BookgDt>
        <AcctSvcrRef>B-5</AcctSvcrRef>
        <BkTxCd><Prtry><Cd>159</Cd></Prtry></BkTxCd>
        <NtryDtls>
          <TxDtls>
            <RltdPties>
              <Dbtr><Nm>Heron Bikes</Nm></Dbtr>
              <Cdtr><Nm>Bell Foundry</Nm></Cdtr>
              <CdtrAcct><Id><IBAN>BE00000000000003</IBAN></Id></CdtrAcct>
            </RltdPties>
            <RtrInf><Rsn><Cd>AC04</Cd></Rsn></RtrInf>
          </TxDtls>
        </NtryDtls>
      </Ntry>
    </Stmt>
    <Stmt>
      <Id>S-42</Id>
      <CreDtTm>2026-03-03T05:00:00+01:00</CreDtTm>
      <Acct><Id><Othr><Id>000777</Id></Othr></Id></Acct>
      <Bal>
        <Tp><CdOrPrtry><Prtry>DAILY</Prtry></CdOrPrtry></Tp>
        <Amt Ccy="JPY">9000</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <Dt><DtTm>2026-03-02T18:00:00</DtTm></Dt>
      </Bal>
    </Stmt>
  </BkToCstmrStmt>
</Document>
