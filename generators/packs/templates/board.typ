// A board to lay real cards on: a page that says how to join it, and then its sheets.

#import "common.typ": *

#set document(title: doc.title, date: none)
#set page(width: doc.width * 1pt, height: doc.height * 1pt, margin: 20mm)
#show: basics

#text(size: 1.8em, weight: "bold", doc.title)
#v(0.5em)
#grid(
  columns: (1fr, auto),
  gutter: 10mm,
  {
    enum(spacing: 1em, ..doc.steps)
    v(1em)
    line(length: 50mm, stroke: 2pt)
    doc.ruler
  },
  picture(doc.map),
)

#set page(margin: 0pt)
#for sheet in doc.sheets { page(align(center + horizon, picture(sheet))) }
