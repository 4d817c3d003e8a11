ALTER TABLE `deals` ADD `order_ticket` text;--> statement-breakpoint
ALTER TABLE `trades` ADD `one_r` real;--> statement-breakpoint
ALTER TABLE `trades` ADD `plan_tag` text;--> statement-breakpoint
ALTER TABLE `trades` ADD `plan_volume` real DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `trades` ADD `plan_since` integer;--> statement-breakpoint
ALTER TABLE `trades` ADD `entry_group` text;--> statement-breakpoint
ALTER TABLE `trades` ADD `merged_into` text;--> statement-breakpoint
CREATE INDEX `trades_by_group` ON `trades` (`entry_group`) WHERE "trades"."entry_group" is not null;--> statement-breakpoint
-- A trade of format 1 runs by the rules of its entry. Signed requests are left as they are, so they stay valid.
UPDATE `trades` SET
  `plan_tag` = entry.tag,
  `plan_volume` = iif(trades.status = 'pending', 0, coalesce(entry.filled_volume, entry.leg ->> '$.instruction.volume')),
  `plan_since` = trades.opened_at,
  `one_r` = nullif(abs(trades.entry_price - (entry.leg ->> '$.instruction.stopLoss')), 0)
FROM `request_legs` entry
WHERE entry.trade_id = trades.id AND entry.request_id = trades.request_id AND entry.leg ->> '$.instruction.kind' = 'open';
--> statement-breakpoint
-- Format 1 booked a broker's overnight close and reopening as an exit and an entry of their own.
CREATE TEMP TABLE `reopenings` AS
SELECT closing.seq AS closing, opening.seq AS opening, closing.ledger, closing.ticket
FROM `deals` closing
JOIN `deals` opening ON opening.ledger = closing.ledger AND opening.ticket = closing.ticket
WHERE closing.kind = 'out' AND opening.kind = 'in' AND closing.reason = 'other' AND opening.reason = 'other'
  AND opening.volume = closing.volume AND opening.time BETWEEN closing.time AND closing.time + 3600000;
--> statement-breakpoint
UPDATE `deals` SET `kind` = 'charge', `side` = NULL, `volume` = 0
WHERE seq IN (SELECT closing FROM `reopenings` UNION SELECT opening FROM `reopenings`);
--> statement-breakpoint
UPDATE `trades` SET
  `volume` = iif(trades.status = 'closed', round(fills.entered, 8), trades.volume),
  `entry_price` = round(fills.entry, 8),
  `exit_price` = round(fills.exit, 8),
  `opened_at` = fills.opened,
  `one_r` = (SELECT nullif(abs(fills.entry - (leg ->> '$.instruction.stopLoss')), 0) FROM `request_legs` WHERE tag = trades.plan_tag)
FROM (
  SELECT ledger, ticket, min(time) AS opened,
    sum(volume) FILTER (WHERE kind = 'in') AS entered,
    sum(price * volume) FILTER (WHERE kind = 'in') / sum(volume) FILTER (WHERE kind = 'in') AS entry,
    sum(price * volume) FILTER (WHERE kind = 'out') / sum(volume) FILTER (WHERE kind = 'out') AS exit
  FROM `deals` WHERE (ledger, ticket) IN (SELECT ledger, ticket FROM `reopenings`) GROUP BY ledger, ticket
) fills
WHERE fills.ledger = trades.ledger AND fills.ticket = trades.ticket AND fills.entered > 0;
--> statement-breakpoint
DROP TABLE `reopenings`;
