CREATE TABLE `skill_copies` (
	`id` integer PRIMARY KEY NOT NULL,
	`library` text NOT NULL,
	`path` text NOT NULL,
	`name` text NOT NULL,
	`first_seen` integer NOT NULL,
	`last_seen` integer NOT NULL,
	`removed_at` integer,
	`revision` integer,
	`facts` text NOT NULL,
	`details` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `skill_copies_place` ON `skill_copies` (`library`,`path`,`name`);--> statement-breakpoint
CREATE TABLE `skill_merges` (
	`name` text PRIMARY KEY NOT NULL,
	`into` text NOT NULL,
	`decided_at` integer NOT NULL,
	`decided_by` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `skill_revisions` (
	`id` integer PRIMARY KEY NOT NULL,
	`copy` integer NOT NULL,
	`previous` integer,
	`seen_at` integer NOT NULL,
	`version` text NOT NULL,
	`tokens` integer NOT NULL,
	`body_line` integer NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `skill_revisions_copy` ON `skill_revisions` (`copy`);--> statement-breakpoint
CREATE INDEX `skill_revisions_version` ON `skill_revisions` (`version`);--> statement-breakpoint
CREATE TABLE `stale_sessions` (
	`session` integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `cases` (
	`id` text PRIMARY KEY NOT NULL,
	`prompt` text NOT NULL,
	`expected_skills` text NOT NULL,
	`forbidden_skills` text NOT NULL,
	`feedback_id` text,
	`task_id` text,
	`session_id` text,
	`created_at` integer NOT NULL,
	`created_by` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `cases_feedback_id_unique` ON `cases` (`feedback_id`);--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `triage` (
	`feedback_id` text PRIMARY KEY NOT NULL,
	`status` text NOT NULL,
	`decided_at` integer NOT NULL,
	`decided_by` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `embeddings` (
	`model` text NOT NULL,
	`text_hash` text NOT NULL,
	`vector` blob NOT NULL,
	PRIMARY KEY(`model`, `text_hash`)
);
--> statement-breakpoint
CREATE TABLE `events` (
	`id` integer PRIMARY KEY NOT NULL,
	`key` text NOT NULL,
	`type` text NOT NULL,
	`session` integer NOT NULL,
	`loose` integer NOT NULL,
	`task_key` text NOT NULL,
	`named` integer NOT NULL,
	`time` real NOT NULL,
	`timed` integer NOT NULL,
	`copied` integer NOT NULL,
	`reports` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `events_key` ON `events` (`key`);--> statement-breakpoint
CREATE INDEX `events_session` ON `events` (`session`,`time`);--> statement-breakpoint
CREATE INDEX `events_task` ON `events` (`task_key`,`loose`);--> statement-breakpoint
CREATE TABLE `listing_entries` (
	`id` integer PRIMARY KEY NOT NULL,
	`entry` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `listing_entries_entry_unique` ON `listing_entries` (`entry`);--> statement-breakpoint
CREATE TABLE `listings` (
	`id` integer PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`entries` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `listings_hash_unique` ON `listings` (`hash`);--> statement-breakpoint
CREATE TABLE `rejections` (
	`day` integer NOT NULL,
	`agent` text NOT NULL,
	`source` text NOT NULL,
	`reason` text NOT NULL,
	`count` integer NOT NULL,
	`last_time` integer NOT NULL,
	`last_message` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `rejections_key` ON `rejections` (`day`,`agent`,`source`,`reason`);--> statement-breakpoint
CREATE TABLE `session_links` (
	`session` integer NOT NULL,
	`other` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `session_links_pair` ON `session_links` (`session`,`other`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`standalone` integer NOT NULL,
	`summary` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_name` ON `sessions` (`name`,`standalone`);--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`session` integer NOT NULL,
	`thread` text NOT NULL,
	`cut` real NOT NULL,
	`anchor` real NOT NULL,
	`state` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `checkpoints_thread` ON `checkpoints` (`session`,`thread`,`cut`);--> statement-breakpoint
CREATE TABLE `contexts` (
	`id` integer PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`sets` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `contexts_hash_unique` ON `contexts` (`hash`);--> statement-breakpoint
CREATE TABLE `failures` (
	`task` integer NOT NULL,
	`time` real NOT NULL,
	`cause` text NOT NULL,
	`skill` text NOT NULL,
	`kind` text NOT NULL,
	`path` text,
	`exit_code` integer,
	`version` text,
	`message_row` integer
);
--> statement-breakpoint
CREATE INDEX `failures_task` ON `failures` (`task`);--> statement-breakpoint
CREATE INDEX `failures_cause` ON `failures` (`cause`,`time`);--> statement-breakpoint
CREATE INDEX `failures_skill` ON `failures` (`skill`);--> statement-breakpoint
CREATE TABLE `feedback` (
	`task` integer NOT NULL,
	`id` text NOT NULL,
	`time` real NOT NULL,
	`rating` text NOT NULL,
	`event_row` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `feedback_task` ON `feedback` (`task`);--> statement-breakpoint
CREATE INDEX `feedback_id` ON `feedback` (`id`);--> statement-breakpoint
CREATE TABLE `idle_listings` (
	`session` integer NOT NULL,
	`time` real NOT NULL,
	`scope` integer NOT NULL,
	`listing` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `idle_listings_session` ON `idle_listings` (`session`);--> statement-breakpoint
CREATE TABLE `loads` (
	`task` integer NOT NULL,
	`skill` text NOT NULL,
	`trigger` text NOT NULL,
	`version` text,
	`scope` text,
	`latency_ms` real
);
--> statement-breakpoint
CREATE INDEX `loads_task` ON `loads` (`task`);--> statement-breakpoint
CREATE INDEX `loads_skill` ON `loads` (`skill`,`task`);--> statement-breakpoint
CREATE TABLE `scopes` (
	`id` integer PRIMARY KEY NOT NULL,
	`agent` text NOT NULL,
	`model` text NOT NULL,
	`project` text NOT NULL,
	`automated` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `scopes_values` ON `scopes` (`agent`,`model`,`project`,`automated`);--> statement-breakpoint
CREATE TABLE `tasks` (
	`id` integer PRIMARY KEY NOT NULL,
	`session` integer NOT NULL,
	`key` text NOT NULL,
	`anchor` real NOT NULL,
	`start` real NOT NULL,
	`scope` integer NOT NULL,
	`user` text,
	`listing` integer NOT NULL,
	`context` integer NOT NULL,
	`went_badly` integer,
	`has_usage` integer NOT NULL,
	`unsized` integer NOT NULL,
	`prompt_row` integer,
	`reply_row` integer,
	`facts` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tasks_key` ON `tasks` (`key`,`session`);--> statement-breakpoint
CREATE INDEX `tasks_session` ON `tasks` (`session`,`anchor`);--> statement-breakpoint
CREATE INDEX `tasks_start` ON `tasks` (`start`);--> statement-breakpoint
CREATE INDEX `tasks_user` ON `tasks` (`user`,`start`);--> statement-breakpoint
CREATE TABLE `daily_contexts` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`context` integer NOT NULL,
	`facts` integer NOT NULL,
	`judged` integer NOT NULL,
	`went_badly` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `context`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_latency` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`skill` text NOT NULL,
	`bucket` integer NOT NULL,
	`facts` integer NOT NULL,
	`micros` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `skill`, `bucket`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_listings` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`listing` integer NOT NULL,
	`facts` integer NOT NULL,
	`offered` integer NOT NULL,
	`with_calls` integer NOT NULL,
	`with_usage` integer NOT NULL,
	`call_micros` integer NOT NULL,
	`usage_call_micros` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `listing`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_sessions` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`session` integer NOT NULL,
	`user` text NOT NULL,
	`listing` integer NOT NULL,
	`facts` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `session`, `user`, `listing`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_skills` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`skill` text NOT NULL,
	`facts` integer NOT NULL,
	`exists` integer NOT NULL,
	`loads` integer NOT NULL,
	`by_model` integer NOT NULL,
	`by_user` integer NOT NULL,
	`by_preload` integer NOT NULL,
	`by_read` integer NOT NULL,
	`hits` integer NOT NULL,
	`offered_hits` integer NOT NULL,
	`uses` integer NOT NULL,
	`failures` integer NOT NULL,
	`unknown_failures` integer NOT NULL,
	`refusals` integer NOT NULL,
	`in_context` integer NOT NULL,
	`judged` integer NOT NULL,
	`went_badly` integer NOT NULL,
	`with_calls` integer NOT NULL,
	`with_usage` integer NOT NULL,
	`body_millis` integer NOT NULL,
	`unsized_call_micros` integer NOT NULL,
	`usage_body_millis` integer NOT NULL,
	`usage_unsized_call_micros` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `skill`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_sources` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`source` text NOT NULL,
	`session` integer NOT NULL,
	`user` text NOT NULL,
	`facts` integer NOT NULL,
	`listed` integer NOT NULL,
	`with_usage` integer NOT NULL,
	`judged` integer NOT NULL,
	`loads` integer NOT NULL,
	`timed_loads` integer NOT NULL,
	`sized_loads` integer NOT NULL,
	`unattributed` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `source`, `session`, `user`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_tasks` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`facts` integer NOT NULL,
	`assumed` integer NOT NULL,
	`assumed_with_calls` integer NOT NULL,
	`assumed_with_usage` integer NOT NULL,
	`assumed_call_micros` integer NOT NULL,
	`assumed_usage_call_micros` integer NOT NULL,
	`with_load` integer NOT NULL,
	`with_failure` integer NOT NULL,
	`loads` integer NOT NULL,
	`unattributed` integer NOT NULL,
	`failures` integer NOT NULL,
	`feedback` integer NOT NULL,
	`bad_feedback` integer NOT NULL,
	`judged` integer NOT NULL,
	`went_badly` integer NOT NULL,
	`with_calls` integer NOT NULL,
	`with_usage` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `daily_versions` (
	`day` integer NOT NULL,
	`scope` integer NOT NULL,
	`skill` text NOT NULL,
	`version` text NOT NULL,
	`facts` integer NOT NULL,
	`loads` integer NOT NULL,
	`failures` integer NOT NULL,
	`sized_loads` integer NOT NULL,
	`tokens` integer NOT NULL,
	`hits` integer NOT NULL,
	`judged` integer NOT NULL,
	`went_badly` integer NOT NULL,
	PRIMARY KEY(`day`, `scope`, `skill`, `version`)
) WITHOUT ROWID;
