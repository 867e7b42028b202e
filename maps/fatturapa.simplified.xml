<?xml version="1.0" encoding="UTF-8"?>
<p:FatturaElettronicaSemplificata versione="FSM10" xmlns:p="http://ivaservizi.agenziaentrate.gov.it/docs/xsd/fatture/v1.0">
  <FatturaElettronicaHeader>
    <CedentePrestatore><IdFiscaleIVA><IdPaese>IT</IdPaese><IdCodice>00000000011</IdCodice></IdFiscaleIVA><Denominazione>Studio Fornace</Denominazione></CedentePrestatore>
    <CessionarioCommittente>
      <IdentificativiFiscali><CodiceFiscale>00000000022</CodiceFiscale></IdentificativiFiscali>
      <AltriDatiIdentificativi><Denominazione>Bottega Blu</Denominazione></AltriDatiIdentificativi>
    </CessionarioCommittente>
  </FatturaElettronicaHeader>
  <FatturaElettronicaBody>
    <DatiGenerali><DatiGeneraliDocumento>
      <TipoDocumento>TD07</TipoDocumento><Divisa>EUR</Divisa><Data>2026-03-02</Data><Numero>S1</Numero>
    </DatiGeneraliDocumento></DatiGenerali>
    <DatiBeniServizi><Descrizione>Tazza</Descrizione><Importo>10.00</Importo><DatiIVA><Aliquota>22.00</Aliquota></DatiIVA></DatiBeniServizi>
    <DatiBeniServizi><Descrizione>Libro</Descrizione><Importo>20.80</Importo><DatiIVA><Imposta>0.80</Imposta></DatiIVA></DatiBeniServizi>
    <DatiBeniServizi><Descrizione>Corso</Descrizione><Importo>30.00</Importo><DatiIVA/><Natura>N4</Natura></DatiBeniServizi>
  </FatturaElettronicaBody>
  <FatturaElettronicaBody>
    <DatiGenerali><DatiGeneraliDocumento>
      <TipoDocumento>TD08</TipoDocumento><Divisa>EUR</Divisa><Data>2026-03-02</Data><Numero>S2</Numero>
    </DatiGeneraliDocumento></DatiGenerali>
    <DatiBeniServizi><Descrizione>Tazza</Descrizione><Importo>10.00</Importo><DatiIVA><Aliquota>22.00</Aliquota></DatiIVA></DatiBeniServizi>
  </FatturaElettronicaBody>
  <FatturaElettronicaBody>
    <DatiGenerali><DatiGeneraliDocumento>
      <TipoDocumento>TD07</TipoDocumento><Divisa>EUR</Divisa><Data>2026-03-02</Data><Numero>S3</Numero>
    </DatiGeneraliDocumento></DatiGenerali>
    <DatiBeniServizi><Descrizione>Vaso</Descrizione><Importo>12.00</Importo><DatiIVA/></DatiBeniServizi>
  </FatturaElettronicaBody>
</p:FatturaElettronicaSemplificata>
