<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<AuditFile>
  <Header><AuditFileVersion>2.0</AuditFileVersion><DefaultCurrencyCode>EUR</DefaultCurrencyCode></Header>
  <SourceDocuments>
    <SalesInvoices>
      <Invoice>
        <InvoiceNo>S-1</InvoiceNo><InvoiceDate>2026-03-02</InvoiceDate><InvoiceType>380</InvoiceType>
        <Line><LineNumber>1</LineNumber><InvoiceLineAmount><Amount>100.00</Amount></InvoiceLineAmount><DebitCreditIndicator>H</DebitCreditIndicator></Line>
      </Invoice>
    </SalesInvoices>
    <OtherInvoices>
      <Invoice>
        <InvoiceNo>X-1</InvoiceNo><InvoiceDate>2026-03-02</InvoiceDate><InvoiceType>380</InvoiceType>
        <Line><LineNumber>1</LineNumber><InvoiceLineAmount><Amount>100.00</Amount></InvoiceLineAmount><DebitCreditIndicator>C</DebitCreditIndicator></Line>
      </Invoice>
    </OtherInvoices>
    <Payments><Payment>
      <PaymentRefNo>M-1</PaymentRefNo><TransactionDate>2026-03-09</TransactionDate><PaymentMethod>BP</PaymentMethod>
      <Lines><Line><LineNumber>1</LineNumber><PaymentLineAmount><Amount>100.00</Amount></PaymentLineAmount><DebitCreditIndicator>H</DebitCreditIndicator></Line></Lines>
    </Payment></Payments>
  </SourceDocuments>
</AuditFile>
