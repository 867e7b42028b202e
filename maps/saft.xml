<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<AuditFile xmlns="urn:OECD:StandardAuditFile-Tax:PT_1.04_01">
  <!-- A Portuguese billing file, without its signatures. -->
  <Header>
    <AuditFileVersion>1.04_01</AuditFileVersion>
    <TaxAccountingBasis>F</TaxAccountingBasis>
    <CompanyName>Garça, Lda.</CompanyName>
    <CurrencyCode>EUR</CurrencyCode>
  </Header>
  <MasterFiles>
    <Customer>
      <CustomerID>C1</CustomerID>
      <CustomerTaxID>500000001</CustomerTaxID>
      <CompanyName>João Junco</CompanyName>
      <BillingAddress><City>Évora</City><Country>PT</Country></BillingAddress>
    </Customer>
    <Supplier>
      <SupplierID>C1</SupplierID>
      <SupplierTaxID>500000002</SupplierTaxID>
      <CompanyName>Raios, S.A.</CompanyName>
      <BillingAddress><City>Braga</City><Country>PT</Country></BillingAddress>
    </Supplier>
    <Product>
      <ProductType>P</ProductType>
      <ProductCode>001</ProductCode>
      <ProductGroup>Peças</ProductGroup>
      <ProductDescription>Selim</ProductDescription>
    </Product>
  </MasterFiles>
  <SourceDocuments>
    <SalesInvoices>
      <NumberOfEntries>3</NumberOfEntries>
      <TotalDebit>30.00</TotalDebit>
      <TotalCredit>70.50</TotalCredit>
      <Invoice>
        <InvoiceNo>FT A/1</InvoiceNo>
        <DocumentStatus><InvoiceStatus>N</InvoiceStatus><SourceID>A</SourceID></DocumentStatus>
        <InvoiceDate>2026-03-02</InvoiceDate>
        <InvoiceType>FT</InvoiceType>
        <CustomerID>C1</CustomerID>
        <Line>
          <LineNumber>1</LineNumber>
          <ProductCode>001</ProductCode>
          <Quantity>2</Quantity>
          <UnitOfMeasure>UN</UnitOfMeasure>
          <UnitPrice>30.00</UnitPrice>
          <Description>Selim</Description>
          <CreditAmount>60.00</CreditAmount>
          <Tax><TaxType>IVA</TaxType><TaxCode>NOR</TaxCode><TaxPercentage>23</TaxPercentage></Tax>
        </Line>
        <Line>
          <LineNumber>2</LineNumber>
          <ProductCode>002</ProductCode>
          <Quantity>1</Quantity>
          <UnitOfMeasure>UN</UnitOfMeasure>
          <UnitPrice>10.50</UnitPrice>
          <Description>Manual</Description>
          <CreditAmount>10.50</CreditAmount>
          <Tax><TaxType>IVA</TaxType><TaxCode>RED</TaxCode><TaxPercentage>6</TaxPercentage></Tax>
        </Line>
        <DocumentTotals><TaxPayable>14.43</TaxPayable><NetTotal>70.50</NetTotal><GrossTotal>84.93</GrossTotal></DocumentTotals>
      </Invoice>
      <Invoice>
        <InvoiceNo>FT A/2</InvoiceNo>
        <DocumentStatus><InvoiceStatus>A</InvoiceStatus></DocumentStatus>
        <InvoiceDate>2026-03-03</InvoiceDate>
        <InvoiceType>FT</InvoiceType>
        <CustomerID>C1</CustomerID>
        <Line>
          <LineNumber>1</LineNumber>
          <ProductCode>001</ProductCode>
          <Quantity>1</Quantity>
          <UnitOfMeasure>UN</UnitOfMeasure>
          <UnitPrice>30.00</UnitPrice>
          <Description>Selim</Description>
          <CreditAmount>30.00</CreditAmount>
          <Tax><TaxType>IVA</TaxType><TaxCode>NOR</TaxCode><TaxPercentage>23</TaxPercentage></Tax>
        </Line>
        <DocumentTotals><TaxPayable>6.90</TaxPayable><NetTotal>30.00</NetTotal><GrossTotal>36.90</GrossTotal></DocumentTotals>
      </Invoice>
      <Invoice>
        <InvoiceNo>NC A/1</InvoiceNo>
        <DocumentStatus><InvoiceStatus>N</InvoiceStatus></DocumentStatus>
        <InvoiceDate>2026-03-04</InvoiceDate>
        <InvoiceType>NC</InvoiceType>
        <CustomerID>C1</CustomerID>
        <Line>
          <LineNumber>1</LineNumber>
          <ProductCode>001</ProductCode>
          <Quantity>1</Quantity>
          <UnitOfMeasure>UN</UnitOfMeasure>
          <UnitPrice>30.00</UnitPrice>
          <Description>Selim</Description>
          <DebitAmount>30.00</DebitAmount>
          <Tax><TaxType>IVA</TaxType><TaxCode>NOR</TaxCode><TaxPercentage>23</TaxPercentage></Tax>
        </Line>
        <DocumentTotals><TaxPayable>6.90</TaxPayable><NetTotal>30.00</NetTotal><GrossTotal>36.90</GrossTotal></DocumentTotals>
      </Invoice>
    </SalesInvoices>
    <MovementOfGoods>
      <NumberOfMovementLines>1</NumberOfMovementLines>
      <TotalQuantityIssued>2</TotalQuantityIssued>
      <StockMovement>
        <DocumentNumber>GR A/1</DocumentNumber>
        <DocumentStatus><MovementStatus>F</MovementStatus></DocumentStatus>
        <MovementDate>2026-03-01</MovementDate>
        <MovementType>GR</MovementType>
        <CustomerID>C1</CustomerID>
        <Line><LineNumber>1</LineNumber><ProductCode>001</ProductCode><Quantity>2</Quantity><CreditAmount>60.00</CreditAmount></Line>
        <DocumentTotals><TaxPayable>13.80</TaxPayable><NetTotal>60.00</NetTotal><GrossTotal>73.80</GrossTotal></DocumentTotals>
      </StockMovement>
    </MovementOfGoods>
    <Payments>
      <NumberOfEntries>1</NumberOfEntries>
      <TotalDebit>0.00</TotalDebit>
      <TotalCredit>48.03</TotalCredit>
      <Payment>
        <PaymentRefNo>RG A/1</PaymentRefNo>
        <TransactionDate>2026-03-09</TransactionDate>
        <DocumentStatus><PaymentStatus>N</PaymentStatus></DocumentStatus>
        <PaymentMethod><PaymentMechanism>NU</PaymentMechanism><PaymentAmount>8.03</PaymentAmount></PaymentMethod>
        <PaymentMethod><PaymentMechanism>TB</PaymentMechanism><PaymentAmount>40.00</PaymentAmount></PaymentMethod>
        <CustomerID>C1</CustomerID>
        <Line>
          <LineNumber>1</LineNumber>
          <SourceDocumentID><OriginatingON>FT A/1</OriginatingON></SourceDocumentID>
          <SourceDocumentID><OriginatingON>NC A/1</OriginatingON></SourceDocumentID>
          <CreditAmount>48.03</CreditAmount>
        </Line>
      </Payment>
    </Payments>
  </SourceDocuments>
</AuditFile>
