<?xml version="1.0" encoding="UTF-8"?>
<notas xmlns="http://www.portalfiscal.inf.br/nfe">
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000091000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>9</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>9</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000091000000010</chNFe><nProt>135260000000009</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000101000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>10</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>0</tpNF><tpAmb>1</tpAmb><finNFe>5</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000101000000010</chNFe><nProt>135260000000010</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000111000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>11</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>1</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000111000000010</chNFe><nProt>135260000000011</nProt><cStat>539</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000121000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>12</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>1</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000131000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>13</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>2</tpAmb><finNFe>1</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000131000000010</chNFe><nProt>135260000000013</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000141000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>14</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>1</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>30.00</vProd><vNF>30.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000141000000010</chNFe><nProt>135260000000014</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
</notas>
