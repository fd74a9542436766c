"""Spreadsheets and text files as other programs write them."""

import csv
import io
import zipfile

import xlsxwriter
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def xlsx(rows=None, **sheets):
    with io.BytesIO() as file:
        with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as book:
            for name, lines in (sheets or {"Ark1": rows}).items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(lines):
                    sheet.write_row(number, 0, row)
        return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Ark1")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(file)
    return file.getvalue()


def ods(rows):
    book, table, file = OpenDocumentSpreadsheet(), Table(name="Ark1"), io.BytesIO()
    for row in rows:
        table.addElement(line := TableRow())
        for value in row or [""]:
            line.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=str(value)))
    book.spreadsheet.addElement(table)
    book.write(file)
    return file.getvalue()


def delimited(separator, encoding="utf-8", before="", ending="\r\n"):
    def write(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
        return (before + text.getvalue()).encode(encoding)

    return write


def zipped(entries):
    with io.BytesIO() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in entries.items():
                archive.writestr(name, content)
        return file.getvalue()


FORMS = {
    "xlsx": xlsx,
    "xls": xls,
    "ods": ods,
    "commas": delimited(",", ending="\n"),
    "semicolons with BOM": delimited(";", "utf-8-sig"),
    "Windows": delimited(";", "cp1252"),
    "Macintosh": delimited(";", "mac_roman", ending="\r"),
    "MS-DOS": delimited(";", "cp850"),
    "sep=": delimited(";", before="sep=;\r\n"),
    "UTF-16": delimited("\t", "utf-16"),
    "UTF-16 without BOM": delimited("\t", "utf-16-be"),
}
