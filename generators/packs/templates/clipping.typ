// One puzzle or one answer, as wide as a column and as tall as it needs.

#import "common.typ": *

#set document(title: doc.caption.text, date: none)
// The margin is for accents and tails.
#set page(width: doc.width * 1pt, height: auto, margin: (x: 1pt, y: doc.size * 0.45pt), fill: white)
#show: basics

#if doc.caption.text != "" {
  block(below: 0.5em, width: 100%, align(if doc.caption.rtl { right } else { left }, {
    text(size: 1.4em, weight: "bold", own(doc.caption))
  }))
}
#block(below: 0.4em, doc.task)
#block(above: 0pt, picture(doc.scene))
#key-step(doc.key)
#if doc.moves != () { context moves(doc.moves, (doc.width - 2) * 1pt) }
#for note in doc.notes { block(above: 0.6em, text(size: calc.max(least-type, doc.size * 0.8pt), note)) }
