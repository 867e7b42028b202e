<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<AuditFile xmlns="urn:OECD:StandardAuditFile-Tax:PT_1.04_01">
  <Header><AuditFileVersion>1.04_01</AuditFileVersion><TaxAccountingBasis>C</TaxAccountingBasis><CurrencyCode>EUR</CurrencyCode></Header>
  <MasterFiles>
    <GeneralLedgerAccounts>
      <TaxonomyReference>S</TaxonomyReference>
      <Account>
        <AccountID>11</AccountID>
        <AccountDescription>Caixa</AccountDescription>
        <OpeningDebitBalance>50.00</OpeningDebitBalance>
        <OpeningCreditBalance>20.00</OpeningCreditBalance>
        <ClosingDebitBalance>50.00</ClosingDebitBalance>
        <ClosingCreditBalance>25.00</ClosingCreditBalance>
      </Account>
    </GeneralLedgerAccounts>
  </MasterFiles>
  <GeneralLedgerEntries>
    <NumberOfEntries>1</NumberOfEntries>
    <TotalDebit>5.00</TotalDebit>
    <TotalCredit>5.00</TotalCredit>
    <Journal>
      <JournalID>CX</JournalID>
      <Description>Caixa</Description>
      <Transaction>
        <TransactionID>2026-03-02 CX 1</TransactionID>
        <Period>3</Period>
        <TransactionDate>2026-03-02</TransactionDate>
        <Description>Selos</Description>
        <TransactionType>N</TransactionType>
        <Lines>
          <DebitLine>
            <RecordID>1</RecordID>
            <AccountID>62</AccountID>
            <SourceDocumentID>V 7</SourceDocumentID>
            <Description>Correio</Description>
            <DebitAmount>5.00</DebitAmount>
          </DebitLine>
          <CreditLine><RecordID>2</RecordID><AccountID>11</AccountID><CreditAmount>5.00</CreditAmount></CreditLine>
        </Lines>
      </Transaction>
    </Journal>
  </GeneralLedgerEntries>
</AuditFile>
