<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample: the amount as ordered is on the entry, not on its parts. -->
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.08">
  <BkToCstmrDbtCdtNtfctn>
    <GrpHdr><MsgId>M-1</MsgId><CreDtTm>2026-05-11T18:00:00</CreDtTm></GrpHdr>
    <Ntfctn>
      <Id>X-1</Id>
      <Acct><Id><Othr><Id>1001</Id></Othr></Id></Acct>
      <Ntry>
        <Amt Ccy="EUR">9.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-05-11</Dt></BookgDt><BkTxCd/>
        <AmtDtls><InstdAmt><Amt Ccy="USD">10.00</Amt></InstdAmt></AmtDtls>
      </Ntry>
      <Ntry>
        <Amt Ccy="EUR">18.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-05-11</Dt></BookgDt><BkTxCd/>
        <AmtDtls><InstdAmt><Amt Ccy="USD">20.00</Amt></InstdAmt></AmtDtls>
        <NtryDtls><TxDtls><Refs><EndToEndId>E-2</EndToEndId></Refs></TxDtls></NtryDtls>
      </Ntry>
      <Ntry>
        <Amt Ccy="EUR">27.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2026-05-11</Dt></BookgDt><BkTxCd/>
        <AmtDtls><InstdAmt><Amt Ccy="USD">30.00</Amt></InstdAmt></AmtDtls>
        <NtryDtls><TxDtls><Amt Ccy="EUR">20.00</Amt></TxDtls><TxDtls><Amt Ccy="EUR">7.00</Amt></TxDtls></NtryDtls>
      </Ntry>
    </Ntfctn>
  </BkToCstmrDbtCdtNtfctn>
</Document>
