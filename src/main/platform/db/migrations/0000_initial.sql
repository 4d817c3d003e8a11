CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`broker` text NOT NULL,
	`label` text NOT NULL,
	`server` text NOT NULL,
	`login` text NOT NULL,
	`currency` text NOT NULL,
	`terminal` text,
	`is_default` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	`archived_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `one_account_per_login` ON `accounts` (`server`,`login`);--> statement-breakpoint
CREATE TABLE `model_calls` (
	`seq` integer PRIMARY KEY NOT NULL,
	`provider_id` text NOT NULL,
	`feature` text NOT NULL,
	`at` integer NOT NULL,
	`failure` text,
	`message` text,
	`latency_ms` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cost_usd` real
);
--> statement-breakpoint
CREATE INDEX `calls_by_provider` ON `model_calls` (`provider_id`,`at`);--> statement-breakpoint
CREATE TABLE `providers` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`settings` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `providers_id_unique` ON `providers` (`id`);--> statement-breakpoint
CREATE TABLE `agent_alerts` (
	`at` integer NOT NULL,
	`key` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`service` text NOT NULL,
	`notice` text NOT NULL,
	`rank` integer NOT NULL,
	`status` text NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`problem` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `outbox_by_status` ON `outbox` (`status`,`service`,`rank`);--> statement-breakpoint
CREATE TABLE `price_alerts` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`account_id` text NOT NULL,
	`feed` text NOT NULL,
	`era` text NOT NULL,
	`symbol` text NOT NULL,
	`condition` text NOT NULL,
	`price` real NOT NULL,
	`note` text,
	`state` text NOT NULL,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer,
	`ended_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `price_alerts_id_unique` ON `price_alerts` (`id`);--> statement-breakpoint
CREATE INDEX `price_alerts_by_state` ON `price_alerts` (`state`);--> statement-breakpoint
CREATE TABLE `cycle_transcripts` (
	`cycle_id` text PRIMARY KEY NOT NULL,
	`question` blob NOT NULL,
	`answer` text,
	FOREIGN KEY (`cycle_id`) REFERENCES `cycles`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `cycles` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`session_id` text NOT NULL,
	`status` text NOT NULL,
	`started_at` integer NOT NULL,
	`market_time` integer NOT NULL,
	`era` text NOT NULL,
	`feed` text NOT NULL,
	`mode` text NOT NULL,
	`woken_by` text NOT NULL,
	`order_key` text NOT NULL,
	`revisions` text NOT NULL,
	`holdings` text NOT NULL,
	`saw` text,
	`decision` text,
	`steps` text DEFAULT '[]' NOT NULL,
	`attempts` text DEFAULT '[]' NOT NULL,
	`cost_usd` real,
	`problem` text,
	`wake` text NOT NULL,
	FOREIGN KEY (`session_id`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `cycles_id_unique` ON `cycles` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `cycles_order_key_unique` ON `cycles` (`order_key`);--> statement-breakpoint
CREATE INDEX `cycles_by_session` ON `cycles` (`session_id`);--> statement-breakpoint
CREATE INDEX `cycles_by_day` ON `cycles` (`session_id`,`started_at`,`cost_usd`);--> statement-breakpoint
CREATE INDEX `cycles_by_status` ON `cycles` (`status`);--> statement-breakpoint
CREATE TABLE `backtest_cycles` (
	`seq` integer PRIMARY KEY NOT NULL,
	`backtest_id` text NOT NULL,
	`cycle` text NOT NULL,
	`transcript` blob NOT NULL,
	FOREIGN KEY (`backtest_id`) REFERENCES `backtests`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `cycles_by_backtest` ON `backtest_cycles` (`backtest_id`);--> statement-breakpoint
CREATE TABLE `recorded_answers` (
	`key` text PRIMARY KEY NOT NULL,
	`decision` text NOT NULL,
	`text` text NOT NULL,
	`model` text NOT NULL,
	`cost_usd` real
);
--> statement-breakpoint
CREATE TABLE `backtest_pages` (
	`backtest_id` text NOT NULL,
	`list` text NOT NULL,
	`page` integer NOT NULL,
	`entries` text NOT NULL,
	PRIMARY KEY(`backtest_id`, `list`, `page`),
	FOREIGN KEY (`backtest_id`) REFERENCES `backtests`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `backtests` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`job_id` text NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	`strategy_id` text,
	`session_id` text,
	`revision` integer NOT NULL,
	`params` text NOT NULL,
	`account_id` text NOT NULL,
	`currency` text NOT NULL,
	`symbol` text NOT NULL,
	`timeframe` text NOT NULL,
	`settings` text NOT NULL,
	`coverage` text,
	`score` text,
	`results` text,
	`sweep` text,
	`notes` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `backtests_id_unique` ON `backtests` (`id`);--> statement-breakpoint
CREATE INDEX `backtests_by_strategy` ON `backtests` (`strategy_id`,`revision`);--> statement-breakpoint
CREATE TABLE `simulated_deals` (
	`seq` integer PRIMARY KEY NOT NULL,
	`book` text NOT NULL,
	`era` text NOT NULL,
	`time` integer NOT NULL,
	`deal` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `simulated_deals_by_time` ON `simulated_deals` (`book`,`era`,`time`);--> statement-breakpoint
CREATE TABLE `analyses` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`subject_id` text NOT NULL,
	`subject_revision` integer NOT NULL,
	`symbol` text NOT NULL,
	`feed` text NOT NULL,
	`as_of` integer NOT NULL,
	`backdated` integer NOT NULL,
	`price` real,
	`text` text NOT NULL,
	`sentiment` text,
	`could_not_know` text NOT NULL,
	`author` text NOT NULL,
	`model` text,
	`prompt` text,
	`discarded` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `analyses_id_unique` ON `analyses` (`id`);--> statement-breakpoint
CREATE INDEX `analyses_by_subject` ON `analyses` (`subject_id`,`as_of`);--> statement-breakpoint
CREATE TABLE `conversation_entries` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`conversation_id` text NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	`tool` text,
	FOREIGN KEY (`conversation_id`) REFERENCES `conversations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `entries_by_conversation` ON `conversation_entries` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `conversations` (
	`id` text PRIMARY KEY NOT NULL,
	`title` text NOT NULL,
	`messages` text NOT NULL,
	`families` text NOT NULL,
	`tainted` integer NOT NULL,
	`known_urls` text NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `stored_values` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text
);
--> statement-breakpoint
CREATE TABLE `audit_record` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`subject_id` text NOT NULL,
	`detail` text
);
--> statement-breakpoint
CREATE INDEX `audit_by_subject` ON `audit_record` (`subject_id`);--> statement-breakpoint
CREATE INDEX `audit_by_action` ON `audit_record` (`action`);--> statement-breakpoint
CREATE TABLE `jobs` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`title` text NOT NULL,
	`subject_id` text,
	`state` text NOT NULL,
	`progress` real,
	`result` text,
	`error` text,
	`started_by` text NOT NULL,
	`started_at` integer NOT NULL,
	`ended_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_id_unique` ON `jobs` (`id`);--> statement-breakpoint
CREATE INDEX `jobs_by_state` ON `jobs` (`state`);--> statement-breakpoint
CREATE TABLE `entry_contexts` (
	`request_id` text PRIMARY KEY NOT NULL,
	`playbooks` text NOT NULL,
	`value_per_price` real,
	`seen_at` integer,
	`seen` text
);
--> statement-breakpoint
CREATE TABLE `excursions` (
	`trade_id` text PRIMARY KEY NOT NULL,
	`best_price` real NOT NULL,
	`best` integer NOT NULL,
	`worst_price` real NOT NULL,
	`worst` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `shadows` (
	`seq` integer PRIMARY KEY NOT NULL,
	`request_id` text NOT NULL,
	`fate` text NOT NULL,
	`code` text,
	`account_id` text NOT NULL,
	`session_id` text,
	`money` text NOT NULL,
	`feed` text NOT NULL,
	`era` text NOT NULL,
	`currency` text NOT NULL,
	`symbol` text NOT NULL,
	`proposed_at` integer NOT NULL,
	`confidence` real,
	`risk` integer,
	`ending` text,
	`net` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `shadows_request_id_unique` ON `shadows` (`request_id`);--> statement-breakpoint
CREATE INDEX `shadows_by_ending` ON `shadows` (`ending`);--> statement-breakpoint
CREATE TABLE `trade_tags` (
	`trade_id` text PRIMARY KEY NOT NULL,
	`tags` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `library_items` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`revision` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `library_items_by_kind` ON `library_items` (`kind`);--> statement-breakpoint
CREATE TABLE `library_revisions` (
	`item_id` text NOT NULL,
	`revision` integer NOT NULL,
	`change` text NOT NULL,
	`content` text NOT NULL,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`item_id`, `revision`),
	FOREIGN KEY (`item_id`) REFERENCES `library_items`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `messages` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`category` text NOT NULL,
	`severity` text NOT NULL,
	`title` text NOT NULL,
	`body` text NOT NULL,
	`quoted` text,
	`action_kind` text,
	`action_id` text,
	`resolution` text,
	`read` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `messages_by_action` ON `messages` (`action_id`);--> statement-breakpoint
CREATE INDEX `messages_by_read` ON `messages` (`read`);--> statement-breakpoint
CREATE INDEX `messages_by_category` ON `messages` (`category`);--> statement-breakpoint
CREATE INDEX `messages_by_category_and_read` ON `messages` (`category`,`read`);--> statement-breakpoint
CREATE INDEX `messages_needing_action` ON `messages` (`seq`) WHERE action_id is not null and resolution is null;--> statement-breakpoint
CREATE TABLE `calendar_events` (
	`time` integer NOT NULL,
	`currency` text NOT NULL,
	`title` text NOT NULL,
	`impact` text NOT NULL,
	`all_day` integer NOT NULL,
	`forecast` text,
	`previous` text,
	`actual` text,
	PRIMARY KEY(`time`, `currency`, `title`)
);
--> statement-breakpoint
CREATE TABLE `calendar_weeks` (
	`start` integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `research_runs` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`workspace_id` text NOT NULL,
	`job_id` text NOT NULL,
	`feed` text NOT NULL,
	`question` text,
	`as_of` integer NOT NULL,
	`skills` text NOT NULL,
	`findings` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `research_runs_id_unique` ON `research_runs` (`id`);--> statement-breakpoint
CREATE INDEX `research_runs_by_workspace` ON `research_runs` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `research_workspaces` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`account_id` text NOT NULL,
	`symbol` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `research_workspaces_id_unique` ON `research_workspaces` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `research_workspaces_by_symbol` ON `research_workspaces` (`account_id`,`symbol`);--> statement-breakpoint
CREATE TABLE `risk_suggestions` (
	`id` text PRIMARY KEY NOT NULL,
	`login` text,
	`patch` text NOT NULL,
	`scope_name` text NOT NULL,
	`agent` text NOT NULL,
	`reason` text,
	`status` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`kind` text NOT NULL,
	`state` text NOT NULL,
	`state_reason` text,
	`account_id` text NOT NULL,
	`mode` text NOT NULL,
	`symbol` text NOT NULL,
	`other_symbols` text NOT NULL,
	`data_package_id` text,
	`playbook_ids` text DEFAULT '[]' NOT NULL,
	`idea_ids` text DEFAULT '[]' NOT NULL,
	`instructions` text NOT NULL,
	`autopilot` text,
	`revision` integer NOT NULL,
	`created_by` text NOT NULL,
	`created_at` integer NOT NULL,
	`archived_at` integer,
	FOREIGN KEY (`account_id`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_id_unique` ON `sessions` (`id`);--> statement-breakpoint
CREATE TABLE `deployments` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`session_id` text NOT NULL,
	`strategy_id` text NOT NULL,
	`revision` integer NOT NULL,
	`params` text NOT NULL,
	`account_id` text NOT NULL,
	`mode` text NOT NULL,
	`symbol` text NOT NULL,
	`timeframe` text NOT NULL,
	`backtest_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`session_id`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `deployments_id_unique` ON `deployments` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `deployments_session_id_unique` ON `deployments` (`session_id`);--> statement-breakpoint
CREATE TABLE `deals` (
	`seq` integer PRIMARY KEY NOT NULL,
	`ledger` text NOT NULL,
	`era` text NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`ticket` text,
	`tag` text,
	`symbol` text NOT NULL,
	`side` text,
	`volume` real NOT NULL,
	`price` real NOT NULL,
	`profit` integer NOT NULL,
	`commission` integer NOT NULL,
	`swap` integer NOT NULL,
	`reason` text NOT NULL,
	`time` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `deals_by_ticket` ON `deals` (`ledger`,`ticket`);--> statement-breakpoint
CREATE INDEX `deals_by_time` ON `deals` (`ledger`,`era`,`time`);--> statement-breakpoint
CREATE INDEX `deals_by_ledger` ON `deals` (`ledger`);--> statement-breakpoint
CREATE INDEX `deals_by_tag` ON `deals` (`tag`);--> statement-breakpoint
CREATE UNIQUE INDEX `one_row_per_deal` ON `deals` (`ledger`,`id`);--> statement-breakpoint
CREATE TABLE `journal_notes` (
	`seq` integer PRIMARY KEY NOT NULL,
	`trade_id` text NOT NULL,
	`text` text NOT NULL,
	`author` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`trade_id`) REFERENCES `trades`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `notes_by_trade` ON `journal_notes` (`trade_id`);--> statement-breakpoint
CREATE TABLE `trades` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`ledger` text NOT NULL,
	`ticket` text NOT NULL,
	`account_id` text NOT NULL,
	`mode` text NOT NULL,
	`money` text NOT NULL,
	`feed` text NOT NULL,
	`currency` text NOT NULL,
	`session_id` text,
	`request_id` text,
	`status` text NOT NULL,
	`confirmed` integer NOT NULL,
	`symbol` text NOT NULL,
	`digits` integer NOT NULL,
	`side` text NOT NULL,
	`order_type` text NOT NULL,
	`volume` real NOT NULL,
	`entry_price` real NOT NULL,
	`stop_loss` real,
	`take_profit` real,
	`risk` integer,
	`exit_price` real,
	`profit` integer DEFAULT 0 NOT NULL,
	`commission` integer DEFAULT 0 NOT NULL,
	`swap` integer DEFAULT 0 NOT NULL,
	`close_reason` text,
	`opened_at` integer NOT NULL,
	`closed_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `trades_id_unique` ON `trades` (`id`);--> statement-breakpoint
CREATE INDEX `trades_by_status` ON `trades` (`status`,`ledger`);--> statement-breakpoint
CREATE INDEX `trades_newest_by_status` ON `trades` (`status`);--> statement-breakpoint
CREATE INDEX `trades_by_symbol` ON `trades` ("symbol" collate nocase);--> statement-breakpoint
CREATE INDEX `trades_by_session` ON `trades` (`session_id`);--> statement-breakpoint
CREATE UNIQUE INDEX `one_trade_per_ticket` ON `trades` (`ledger`,`ticket`);--> statement-breakpoint
CREATE TABLE `request_legs` (
	`tag` text PRIMARY KEY NOT NULL,
	`request_id` text NOT NULL,
	`position` integer NOT NULL,
	`ledger` text NOT NULL,
	`leg` text NOT NULL,
	`status` text NOT NULL,
	`trade_id` text,
	`sent` text,
	`sent_at` integer,
	`fill_price` real,
	`filled_volume` real,
	`reasons` text NOT NULL,
	FOREIGN KEY (`request_id`) REFERENCES `trade_requests`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `legs_by_request` ON `request_legs` (`request_id`);--> statement-breakpoint
CREATE INDEX `legs_by_status` ON `request_legs` (`status`,`ledger`);--> statement-breakpoint
CREATE INDEX `legs_by_trade` ON `request_legs` (`trade_id`);--> statement-breakpoint
CREATE TABLE `trade_requests` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`status` text NOT NULL,
	`action` text NOT NULL,
	`summary` text NOT NULL,
	`account_id` text NOT NULL,
	`mode` text NOT NULL,
	`money` text NOT NULL,
	`feed` text NOT NULL,
	`currency` text NOT NULL,
	`session_id` text,
	`requested_by` text NOT NULL,
	`reasoning` text NOT NULL,
	`confidence` real,
	`idempotency_key` text,
	`fingerprint` text NOT NULL,
	`seal` text NOT NULL,
	`authority` text,
	`reasons` text NOT NULL,
	`notes` text NOT NULL,
	`created_at` integer NOT NULL,
	`market_time` integer NOT NULL,
	`expires_at` integer NOT NULL,
	`decided_by` text,
	`decided_at` integer,
	`note` text,
	`repeat_of` text,
	`replaced_by` text,
	`reconciled` integer DEFAULT false NOT NULL,
	`proposed_quote` text,
	`decided_quote` text,
	`filled_quote` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `trade_requests_id_unique` ON `trade_requests` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `trade_requests_idempotency_key_unique` ON `trade_requests` (`idempotency_key`);--> statement-breakpoint
CREATE INDEX `requests_by_status` ON `trade_requests` (`status`);--> statement-breakpoint
CREATE INDEX `requests_by_fingerprint` ON `trade_requests` (`fingerprint`);--> statement-breakpoint
CREATE INDEX `requests_tally` ON `trade_requests` (`session_id`,`action`,`status`,`money`,`market_time`);--> statement-breakpoint
CREATE INDEX `requests_by_session` ON `trade_requests` (`session_id`);--> statement-breakpoint
CREATE TABLE `access_grants` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`client_id` text,
	`scopes` text NOT NULL,
	`access_hash` text NOT NULL,
	`refresh_hash` text,
	`spent_refresh_hash` text,
	`expires_at` integer,
	`created_at` integer NOT NULL,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE TABLE `oauth_clients` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`registration` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `oauth_clients_id_unique` ON `oauth_clients` (`id`);