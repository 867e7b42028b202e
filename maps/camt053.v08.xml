<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<envelope xmlns="urn:example:envelope">
  <body>
    <c:Document xmlns:c="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08">
      <c:BkToCstmrStmt>
        <c:GrpHdr><c:MsgId>M-8</c:MsgId><c:CreDtTm>2026-04-02T05:00:00Z</c:CreDtTm></c:GrpHdr>
        <c:Stmt>
          <c:Id>S-8</c:Id>
          <c:Acct><c:Id><c:IBAN>CH0000000000000000004</c:IBAN></c:Id></c:Acct>
          <c:Bal>
            <c:Tp><c:CdOrPrtry><c:Cd>OPBD</c:Cd></c:CdOrPrtry></c:Tp>
            <c:Amt Ccy="CHF">0</c:Amt>
            <c:CdtDbtInd>CRDT</c:CdtDbtInd>
            <c:Dt><c:Dt>2026-04-01</c:Dt></c:Dt>
          </c:Bal>
          <c:Bal>
            <c:Tp><c:CdOrPrtry><c:Cd>CLBD</c:Cd></c:CdOrPrtry></c:Tp>
            <c:Amt Ccy="CHF">15.00</c:Amt>
            <c:CdtDbtInd>CRDT</c:CdtDbtInd>
            <c:Dt><c:Dt>2026-04-01</c:Dt></c:Dt>
          </c:Bal>
          <!-- One part runs against the entry. -->
          <c:Ntry>
            <c:Amt Ccy="CHF">95.00</c:Amt>
            <c:CdtDbtInd>CRDT</c:CdtDbtInd>
            <c:Sts><c:Cd>BOOK</c:Cd></c:Sts>
            <c:BookgDt><c:DtTm>2026-04-01T23:30:00+02:00</c:DtTm></c:BookgDt>
            <c:BkTxCd><c:Prtry><c:Cd>A1</c:Cd></c:Prtry></c:BkTxCd>
            <c:NtryDtls>
              <c:TxDtls>
                <c:Refs><c:AcctSvcrRef>T-1</c:AcctSvcrRef></c:Refs>
                <c:Amt Ccy="CHF">100.00</c:Amt>
                <c:CdtDbtInd>CRDT</c:CdtDbtInd>
                <c:AmtDtls><c:TxAmt><c:Amt Ccy="EUR">104.00</c:Amt></c:TxAmt></c:AmtDtls>
                <c:RltdPties><c:Dbtr><c:Pty><c:Nm>Käserei Alp</c:Nm></c:Pty></c:Dbtr></c:RltdPties>
              </c:TxDtls>
              <c:TxDtls>
                <c:Refs><c:AcctSvcrRef>T-2</c:AcctSvcrRef></c:Refs>
                <c:Amt Ccy="CHF">5.00</c:Amt>
                <c:CdtDbtInd>DBIT</c:CdtDbtInd>
                <c:RltdPties><c:Cdtr><c:Agt><c:FinInstnId><c:Nm>Demo Bank</c:Nm></c:FinInstnId></c:Agt></c:Cdtr></c:RltdPties>
                <c:AddtlTxInf>Fee</c:AddtlTxInf>
              </c:TxDtls>
            </c:NtryDtls>
          </c:Ntry>
          <!-- The figures add up, but in two currencies. -->
          <c:Ntry>
            <c:Amt Ccy="CHF">30.00</c:Amt>
            <c:CdtDbtInd>DBIT</c:CdtDbtInd>
            <c:Sts><c:Cd>BOOK</c:Cd></c:Sts>
            <c:BookgDt><c:Dt>2026-04-01</c:Dt></c:BookgDt>
            <c:BkTxCd><c:Prtry><c:Cd>A2</c:Cd></c:Prtry></c:BkTxCd>
            <c:NtryDtls>
              <c:TxDtls><c:Amt Ccy="CHF">10.00</c:Amt><c:CdtDbtInd>DBIT</c:CdtDbtInd></c:TxDtls>
              <c:TxDtls><c:Amt Ccy="EUR">20.00</c:Amt><c:CdtDbtInd>DBIT</c:CdtDbtInd></c:TxDtls>
            </c:NtryDtls>
          </c:Ntry>
          <!-- One part has no amount. -->
          <c:Ntry>
            <c:Amt Ccy="CHF">50.00</c:Amt>
            <c:CdtDbtInd>DBIT</c:CdtDbtInd>
            <c:Sts><c:Cd>BOOK</c:Cd></c:Sts>
            <c:BookgDt><c:Dt>2026-04-01</c:Dt></c:BookgDt>
            <c:BkTxCd><c:Prtry><c:Cd>A2</c:Cd></c:Prtry></c:BkTxCd>
            <c:NtryDtls>
              <c:TxDtls><c:Amt Ccy="CHF">50.00</c:Amt><c:CdtDbtInd>DBIT</c:CdtDbtInd></c:TxDtls>
              <c:TxDtls><c:Refs><c:EndToEndId>E-9</c:EndToEndId></c:Refs></c:TxDtls>
            </c:NtryDtls>
          </c:Ntry>
          <c:Ntry>
            <c:Amt Ccy="CHF">7.125</c:Amt>
            <c:CdtDbtInd>DBIT</c:CdtDbtInd>
            <c:Sts><c:Cd>PDNG</c:Cd></c:Sts>
            <c:ValDt><c:Dt>2026-04-03</c:Dt></c:ValDt>
            <c:BkTxCd><c:Prtry><c:Cd>A3</c:Cd></c:Prtry></c:BkTxCd>
          </c:Ntry>
        </c:Stmt>
      </c:BkToCstmrStmt>
    </c:Document>
  </body>
</envelope>
