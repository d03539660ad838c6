// A date is "YYYY-MM-DD". Today is the player's own; sums are done in UTC, which has no summer time.

export const asMoment = (date) => new Date(`${date}T00:00:00Z`);
const asDate = (moment) => moment.toISOString().slice(0, 10);

export function today() {
  const now = new Date();
  return asDate(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

export const isDate = (text) =>
  /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(asMoment(text).getTime()) && asDate(asMoment(text)) === text;

export const addDays = (date, days) => asDate(new Date(asMoment(date).getTime() + days * 86_400_000));

/** 0 is Monday. */
export const weekday = (date) => (asMoment(date).getUTCDay() + 6) % 7;

export function minutesToMidnight() {
  const now = new Date();
  return Math.ceil((new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1) - now) / 60_000);
}

/** It polls, because one long timer would sleep with the phone. */
export function onNewDay(listener) {
  let seen = today();
  setInterval(() => {
    if (seen === today()) return;
    seen = today();
    listener();
  }, 1000);
}
