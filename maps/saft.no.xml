<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<n1:AuditFile xmlns:n1="urn:StandardAuditFile-Taxation-Financial:NO">
  <n1:Header>
    <n1:AuditFileVersion>1.30</n1:AuditFileVersion>
    <n1:AuditFileCountry>NO</n1:AuditFileCountry>
    <n1:Company><n1:Name>Hegre AS</n1:Name></n1:Company>
    <n1:DefaultCurrencyCode>NOK</n1:DefaultCurrencyCode>
  </n1:Header>
  <n1:MasterFiles>
    <n1:GeneralLedgerAccounts>
      <n1:Account>
        <n1:AccountID>1500</n1:AccountID>
        <n1:AccountDescription>Kundefordringer</n1:AccountDescription>
        <n1:OpeningDebitBalance>0</n1:OpeningDebitBalance>
        <n1:ClosingDebitBalance>1250</n1:ClosingDebitBalance>
      </n1:Account>
      <n1:Account>
        <n1:AccountID>3000</n1:AccountID>
        <n1:AccountDescription>Salg</n1:AccountDescription>
        <n1:OpeningCreditBalance>0</n1:OpeningCreditBalance>
        <n1:ClosingCreditBalance>1000</n1:ClosingCreditBalance>
      </n1:Account>
    </n1:GeneralLedgerAccounts>
    <n1:Customers>
      <n1:Customer>
        <n1:RegistrationNumber>000000001</n1:RegistrationNumber>
        <n1:Name>Siv &amp; Sønn</n1:Name>
        <n1:Address><n1:City>Bodø</n1:City><n1:Country>NO</n1:Country></n1:Address>
        <n1:Address><n1:City>Oslo</n1:City></n1:Address>
        <n1:CustomerID>10</n1:CustomerID>
      </n1:Customer>
    </n1:Customers>
  </n1:MasterFiles>
  <n1:GeneralLedgerEntries>
    <n1:NumberOfEntries>1</n1:NumberOfEntries>
    <n1:TotalDebit>1250</n1:TotalDebit>
    <n1:TotalCredit>1250</n1:TotalCredit>
    <n1:Journal>
      <n1:JournalID>S</n1:JournalID>
      <n1:Description>Salg</n1:Description>
      <n1:Type>AR</n1:Type>
      <n1:Transaction>
        <n1:TransactionID>1</n1:TransactionID>
        <n1:Period>3</n1:Period>
        <n1:PeriodYear>2026</n1:PeriodYear>
        <n1:TransactionDate>2026-03-02</n1:TransactionDate>
        <n1:Description>Faktura 1</n1:Description>
        <n1:Line>
          <n1:RecordID>1</n1:RecordID>
          <n1:AccountID>1500</n1:AccountID>
          <n1:SourceDocumentID>F-1</n1:SourceDocumentID>
          <n1:CustomerID>10</n1:CustomerID>
          <n1:Description>Faktura 1</n1:Description>
          <n1:DebitAmount><n1:Amount>1250</n1:Amount><n1:CurrencyCode>EUR</n1:CurrencyCode><n1:CurrencyAmount>110</n1:CurrencyAmount></n1:DebitAmount>
        </n1:Line>
        <n1:Line>
          <n1:RecordID>2</n1:RecordID>
          <n1:AccountID>3000</n1:AccountID>
          <n1:Description>Sykkel</n1:Description>
          <n1:CreditAmount><n1:Amount>1000</n1:Amount></n1:CreditAmount>
          <n1:TaxInformation>
            <n1:TaxCode>3</n1:TaxCode>
            <n1:TaxPercentage>25</n1:TaxPercentage>
            <n1:CreditTaxAmount><n1:Amount>250</n1:Amount></n1:CreditTaxAmount>
          </n1:TaxInformation>
        </n1:Line>
        <n1:Line>
          <n1:RecordID>3</n1:RecordID>
          <n1:AccountID>2700</n1:AccountID>
          <n1:Description>MVA</n1:Description>
          <n1:CreditAmount><n1:Amount>250</n1:Amount></n1:CreditAmount>
        </n1:Line>
      </n1:Transaction>
    </n1:Journal>
  </n1:GeneralLedgerEntries>
</n1:AuditFile>
