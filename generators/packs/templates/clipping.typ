// A puzzle, an answer or a box of rules, as wide as a column and as tall as it needs.

#import "common.typ": *

#set document(title: doc.caption.text, date: none)
// The margin is for accents and tails.
#set page(width: doc.width * 1pt, height: auto, margin: (x: 1pt, y: doc.size * 0.45pt), fill: white)
#show: basics

#let given(name, default: none) = doc.at(name, default: default)
#show: body => if "rules" in doc { block(stroke: hairline, inset: 3.5% * doc.width * 1pt, width: 100%, body) } else { body }

#if doc.caption.text != "" {
  block(below: 0.5em, width: 100%, align(if doc.caption.rtl { right } else { left }, {
    text(size: if "rules" in doc { 1.2em } else { 1.4em }, weight: "bold", own(doc.caption))
  }))
}
#for (lead, words) in given("rules", default: ()) {
  block(spacing: 0.7em, text(size: calc.max(least-type, doc.size * 0.9pt), if lead != none [*#lead.* ] + words))
}
#if "task" in doc { block(below: 0.4em, doc.task) }
#if given("scene") != none { block(above: 0.4em, width: 100%, align(center, picture(doc.scene))) }
#key-step(given("key"))
#if "moves" in doc { context moves(doc.moves, (doc.width - 2) * 1pt) }
#for note in doc.notes.filter(note => note != none) {
  block(above: 0.6em, text(size: calc.max(least-type, doc.size * 0.8pt), note))
}
