<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Document><BkToCstmrDbtCdtNtfctn>
  <Ntfctn>
    <Id>odd-marks</Id>
    <Ntry><Amt Ccy="EUR">10.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts></Ntry>
    <Ntry><Amt Ccy="EUR">20.00</Amt><CdtDbtInd>DBT</CdtDbtInd><Sts>BOOK</Sts></Ntry>
    <Ntry><Amt Ccy="EUR">-30.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts></Ntry>
    <Ntry><Amt Ccy="EUR">3.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><NtryDtls>
      <TxDtls><Amt Ccy="EUR">1.00</Amt><CdtDbtInd>D</CdtDbtInd></TxDtls><TxDtls><Amt Ccy="EUR">2.00</Amt></TxDtls>
    </NtryDtls></Ntry>
  </Ntfctn>
  <Ntfctn>
    <Id>two-currencies</Id>
    <Ntry><Amt Ccy="EUR">10.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts></Ntry>
    <Ntry><Amt Ccy="USD">10.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts></Ntry>
  </Ntfctn>
</BkToCstmrDbtCdtNtfctn></Document>
