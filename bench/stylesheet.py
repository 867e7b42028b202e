"""Turns a recipe into the XSLT 1.0 that xmlstarlet and Saxon run."""
import re

TEMPLATE = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" {namespace}>
<xsl:output method="text" encoding="UTF-8"/>
<xsl:template match="/">
  <xsl:text>{header}&#10;</xsl:text>
  <xsl:variable name="carried">{carried}</xsl:variable>
  <xsl:for-each select="{unit}">
    <xsl:variable name="shared"><xsl:value-of select="$carried"/>{unit_cells}</xsl:variable>
    <xsl:for-each select="{rows}"><xsl:value-of select="$shared"/>{row_cells}<xsl:text>&#10;</xsl:text></xsl:for-each>
  </xsl:for-each>
</xsl:template>
<xsl:template match="*|@*">
  <xsl:choose>
    <xsl:when test="contains(., ',') or contains(., '&quot;') or contains(., '&#10;')">
      <xsl:text>"</xsl:text>
      <xsl:call-template name="double-quotes"><xsl:with-param name="text" select="string()"/></xsl:call-template>
      <xsl:text>"</xsl:text>
    </xsl:when>
    <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
  </xsl:choose>
</xsl:template>
<xsl:template name="double-quotes">
  <xsl:param name="text"/>
  <xsl:choose>
    <xsl:when test="contains($text, '&quot;')">
      <xsl:value-of select="concat(substring-before($text, '&quot;'), '&quot;&quot;')"/>
      <xsl:call-template name="double-quotes">
        <xsl:with-param name="text" select="substring-after($text, '&quot;')"/>
      </xsl:call-template>
    </xsl:when>
    <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
  </xsl:choose>
</xsl:template>
</xsl:stylesheet>
"""


def stylesheet(recipe):
    namespace = recipe["namespace"]

    def qualified(path):
        return re.sub(r"(^|/)(?=\w)", r"\1n:", path) if namespace else path

    def cell(path):
        return f'<xsl:apply-templates select="{qualified(path)}"/>'

    return TEMPLATE.format(
        namespace=f'xmlns:n="{namespace}"' if namespace else "",
        header=",".join([c["name"] for c in recipe["carried"]] + [name for name, _ in recipe["unitColumns"] + recipe["rowColumns"]]),
        carried="".join(cell(c["element"] + "/" + c["path"]) + "," for c in recipe["carried"]),
        unit=qualified(recipe["unit"]),
        unit_cells="".join(cell(path) + "," for _, path in recipe["unitColumns"]),
        rows=qualified(recipe["rows"]),
        row_cells=",".join(cell(path) for _, path in recipe["rowColumns"]),
    )
