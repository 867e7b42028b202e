<?xml version="1.0" encoding="UTF-8"?>
<notas xmlns="http://www.portalfiscal.inf.br/nfe">
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000021000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>2</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>0</tpNF><tpAmb>1</tpAmb><finNFe>4</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>1202</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000021000000010</chNFe><nProt>135260000000002</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000031000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>3</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>2</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5202</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000031000000010</chNFe><nProt>135260000000003</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191650010000000041000000010" versao="4.00">
    <ide>
      <mod>65</mod><serie>1</serie><nNF>4</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>1</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>10.00</vUnCom><vProd>10.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>10.00</vProd><vNF>10.00</vNF></ICMSTot></total>
    <pag><detPag><tPag>01</tPag><vPag>20.00</vPag></detPag><vTroco>10.00</vTroco></pag>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191650010000000041000000010</chNFe><nProt>135260000000004</nProt><cStat>150</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000051000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>5</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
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
  <protNFe><infProt><chNFe>35260300000000000191550010000000051000000010</chNFe><nProt>135260000000005</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000061000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>6</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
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
  <protNFe><infProt><chNFe>35260300000000000191550010000000061000000010</chNFe><nProt>135260000000006</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000071000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>7</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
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
  <protNFe><infProt><chNFe>35260300000000000191550010000000071000000010</chNFe><nProt>135260000000007</nProt><cStat>302</cStat></infProt></protNFe>
</nfeProc>
<nfeProc versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000081000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>8</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>3</finNFe>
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
  <protNFe><infProt><chNFe>35260300000000000191550010000000081000000010</chNFe><nProt>135260000000008</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
<procEventoNFe versao="1.00">
  <evento><infEvento>
    <chNFe>35260300000000000191550010000000051000000010</chNFe><dhEvento>2026-03-03T09:00:00-03:00</dhEvento><tpEvento>110111</tpEvento>
    <nSeqEvento>1</nSeqEvento><detEvento><descEvento>Cancelamento</descEvento></detEvento>
  </infEvento></evento>
  <retEvento><infEvento><cStat>135</cStat><chNFe>35260300000000000191550010000000051000000010</chNFe><tpEvento>110111</tpEvento></infEvento></retEvento>
</procEventoNFe>
<procEventoNFe versao="1.00">
  <evento><infEvento>
    <chNFe>35260300000000000191550010000000061000000010</chNFe><dhEvento>2026-03-03T09:00:00-03:00</dhEvento><tpEvento>110111</tpEvento>
    <nSeqEvento>1</nSeqEvento><detEvento><descEvento>Cancelamento</descEvento></detEvento>
  </infEvento></evento>
  <retEvento><infEvento><cStat>501</cStat><chNFe>35260300000000000191550010000000061000000010</chNFe><tpEvento>110111</tpEvento></infEvento></retEvento>
</procEventoNFe>
<procEventoNFe versao="1.00">
  <evento><infEvento>
    <chNFe>35260300000000000191550010000000061000000010</chNFe><dhEvento>2026-03-03T09:00:00-03:00</dhEvento><tpEvento>110110</tpEvento>
    <nSeqEvento>1</nSeqEvento><detEvento><descEvento>Carta de Correcao</descEvento></detEvento>
  </infEvento></evento>
  <retEvento><infEvento><cStat>135</cStat><chNFe>35260300000000000191550010000000061000000010</chNFe><tpEvento>110110</tpEvento></infEvento></retEvento>
</procEventoNFe>
</notas>
