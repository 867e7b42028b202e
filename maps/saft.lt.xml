<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<AuditFile xmlns="https://www.vmi.lt/cms/saf-t">
  <Header><AuditFileVersion>2.01</AuditFileVersion><DefaultCurrencyCode>EUR</DefaultCurrencyCode></Header>
  <GeneralLedgerEntries>
    <NumberOfEntries>1</NumberOfEntries><TotalDebit>100.00</TotalDebit><TotalCredit>100.00</TotalCredit>
    <Journals><Journal><JournalID>PARD</JournalID><Transactions><Transaction>
      <TransactionID>7</TransactionID><TransactionDate>2026-03-02</TransactionDate>
      <Lines>
        <Line><RecordID>1</RecordID><AccountID>241</AccountID><DebitAmount><Amount>100.00</Amount></DebitAmount></Line>
        <Line>
          <RecordID>2</RecordID><AccountID>500</AccountID><CreditAmount><Amount>100.00</Amount></CreditAmount>
          <TaxInformations><TaxInformation><TaxCode>PVM12</TaxCode><TaxPercentage>0</TaxPercentage></TaxInformation></TaxInformations>
        </Line>
      </Lines>
    </Transaction></Transactions></Journal></Journals>
  </GeneralLedgerEntries>
  <SourceDocuments>
    <SalesInvoices>
      <Invoice>
        <InvoiceNo>S-1</InvoiceNo><InvoiceDate>2026-03-02</InvoiceDate><InvoiceType>SF</InvoiceType>
        <Line><LineNumber>1</LineNumber><InvoiceLineAmount><Amount>100.00</Amount></InvoiceLineAmount><DebitCreditIndicator>K</DebitCreditIndicator></Line>
      </Invoice>
      <Invoice>
        <InvoiceNo>S-2</InvoiceNo><InvoiceDate>2026-03-02</InvoiceDate><InvoiceType>KS</InvoiceType>
        <Line><LineNumber>1</LineNumber><InvoiceLineAmount><Amount>100.00</Amount></InvoiceLineAmount><DebitCreditIndicator>D</DebitCreditIndicator></Line>
      </Invoice>
      <Invoice>
        <InvoiceNo>S-3</InvoiceNo><InvoiceDate>2026-03-02</InvoiceDate><InvoiceType>AN</InvoiceType>
        <Line><LineNumber>1</LineNumber><InvoiceLineAmount><Amount>100.00</Amount></InvoiceLineAmount><DebitCreditIndicator>K</DebitCreditIndicator></Line>
      </Invoice>
    </SalesInvoices>
    <Payments><Payment>
      <PaymentRefNo>M-1</PaymentRefNo><TransactionDate>2026-03-09</TransactionDate><PaymentMethod>BP</PaymentMethod>
      <Lines><Line><LineNumber>1</LineNumber><PaymentLineAmount><Amount>100.00</Amount></PaymentLineAmount><DebitCreditIndicator>K</DebitCreditIndicator></Line></Lines>
    </Payment></Payments>
  </SourceDocuments>
</AuditFile>
