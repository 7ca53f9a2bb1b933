# Where each network keeps a post's fields. twtok(1) explains the keys. The first shape whose
# `when` holds is taken, so the particular ones come before the general. A shape with neither
# `text` nor `contains` leaves the rest to the names in fields.yaml.

- name: deletion
  when: [delete.status, delete.tweet, deleted=true & text= & id, action=delete & reason & id,
         verb=delete & object.id, event=delete & payload & stream]
  deletes: [delete.status.id_str, delete.status.id, delete.tweet.id, "{object.id|last}", id, payload]

- name: private message
  when: &private
    [dm_conversation_id, dmConversation, direct_message, direct_message_events, message_create,
     sender_id & recipient_id, senderId & recipientId, kind=t4, name=t4_*, was_comment=* & dest,
     $type=chat.bsky.*, is_still_participant=*, type=personal_chat, type=private_group]
  private: *private

# Offsets count into the text as it stands.
- name: annotated post
  when: [gold & text=* & !_table, drugs.0.end & text=*, events.0.end & text=*]
  id: [id_str, id]
  text: text
  created_at: created_at
  lang: lang
  drug: drug
  repost: repost?
  repost_of: repost_of
  edit_of: edit_of

- name: snscrape
  when: _type=*.Tweet
  id: [id_str, id]
  text: [rawContent, content]
  escapes: entities
  created_at: date
  lang: lang
  original: retweetedTweet

- name: snscrape users and tombstones
  when: _type=snscrape.modules.twitter.*
  skip: _type

- name: twint
  when: tweet=* & conversation_id & timezone
  id: id
  text: tweet
  escapes: entities
  # Its `timezone` is that of the day of scraping, and may be an hour out.
  created_at: [created_at, "{id|snowflake}"]
  lang: language
  repost: retweet?

- name: twarc-csv
  when: _table & _columns=*referenced_tweets_retweeted_id*
  id: id
  text: [note_tweet_text, text]
  escapes: [entities, backslashes]
  created_at: created_at
  lang: lang
  repost_of: referenced_tweets_retweeted_id

- name: Gnip
  when: postedTime & verb
  id: "{id|last}"
  text: [long_object.body, body]
  escapes: entities
  created_at: postedTime
  lang: twitter_lang
  original: object if verb=share

- name: Jetstream
  when: did & kind
  deletes: "at://{did}/{commit.collection}/{commit.rkey} if commit.operation=delete & commit.collection=app.bsky.feed.post"
  skip: ["!commit.collection=app.bsky.feed.post", "!commit.record"]
  id: "at://{did}/{commit.collection}/{commit.rkey}"
  text: commit.record.text
  created_at: [commit.record.createdAt, time_us]
  lang: commit.record.langs

- name: Jetstream 2, and Tap
  when: [did & collection & rkey, $type=network.bsky.jetstream.*]
  deletes: ["at://{did}/{collection}/{rkey} if operation=delete & collection=app.bsky.feed.post",
            "at://{did}/{collection}/{rkey} if action=delete & collection=app.bsky.feed.post"]
  skip: ["!collection=app.bsky.feed.post", "!record"]
  id: "at://{did}/{collection}/{rkey}"
  text: record.text
  created_at: [record.createdAt, time]
  lang: record.langs

- name: Bluesky post
  when: uri=at://* & record
  id: uri
  text: record.text
  created_at: [record.createdAt, indexedAt]
  lang: record.langs

- name: Bluesky record
  when: $type=app.bsky.feed.post & text=*
  text: text
  created_at: createdAt
  lang: langs

- name: Bluesky listed record
  when: uri=at://* & value.text=*
  id: uri
  text: value.text
  created_at: value.createdAt
  lang: value.langs

- name: Bluesky feed item
  when: post.uri=at://*
  id: post.uri
  text: post.record.text
  created_at: [post.record.createdAt, post.indexedAt]
  lang: post.record.langs
  repost_of: post.uri if reason.$type=*#reasonRepost
  replies: [parent if $type=*#threadViewPost, replies]

- name: Bluesky post that cannot be shown
  when: &hidden [notFound & uri, blocked & uri]
  skip: *hidden

- name: Mastodon
  when: uri & content=* & account & !_table
  private: [visibility=private, visibility=direct, reblog.visibility=private]
  id: uri
  title: spoiler_text
  text: content
  escapes: html
  created_at: created_at
  lang: [language, reblog.language]
  original: reblog
  edited_at: edited_at

- name: Reddit submission
  when: [subreddit_id & created_utc & title=* & !body & !_table, crosspost_parent_list.0]
  id: "t3_{id}"
  deletes: "t3_{id} if _meta.was_deleted_later"
  title: title
  text: selftext
  escapes: markdown
  placeholders: &removed ["[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]",
                          "[ Removed by moderator ]"]
  created_at: created_utc
  forum: subreddit
  repost_of: crosspost_parent
  original: crosspost_parent_list.0 if !selftext
  replies: [comments, replies]

- name: Reddit comment
  when: [subreddit_id & created_utc & body=* & !_table, _meta & created_utc & body=*]
  id: "t1_{id}"
  deletes: "t1_{id} if _meta.was_deleted_later"
  text: body
  escapes: markdown
  placeholders: *removed
  created_at: created_utc
  forum: subreddit
  replies: [replies, comments]

- name: Reddit's list of comments that it left out
  when: kind=more & data
  skip: kind

# Scrapers keep a few of Reddit's keys, and add their own.
- name: scraped Reddit submission
  when: [created_utc & title=* & selftext=* & !body & !comment & !comment_id,
         created_utc & title=* & subreddit & !body & !comment & !comment_id]
  id: "t3_{_found_id} if !_found_id=t3_*"
  escapes: markdown
  repost_of: crosspost_parent

- name: scraped Reddit comment
  when: created_utc & body=*
  id: "t1_{_found_id} if !_found_id=t1_* & !_found_id=t3_*"
  escapes: markdown

# The shapes below are of JSON alone.
- name: table
  when: _table

# The long text is in no tweet of the archive, and names none.
- name: account archive, long post
  when: noteTweet
  id: noteTweet.noteTweetId
  text: noteTweet.core.text
  created_at: noteTweet.createdAt

# API v1.1 and v2 share one shape, since their keys do not clash.
- name: Twitter
  when: [id_str & text=*, id_str & full_text=*, extended_tweet, retweeted_status,
         text=* & user.screen_name, text=* & author_id & conversation_id, text=* & public_metrics,
         edit_history_tweet_ids, edit_history_post_ids, referenced_tweets, referenced_posts,
         text=* & note_tweet, text=* & note_post]
  private: [user.protected?, author.protected?]
  author: author_id
  id: [id_str, id]
  text: [extended_tweet.full_text, note_tweet.text, note_post.text, full_text, text]
  escapes: entities
  truncated: truncated & !extended_tweet & !full_text
  created_at: created_at
  lang: lang
  drug: drug
  original: [retweeted_status, "referenced_tweets[type=retweeted]",
             "referenced_posts[type=retweeted]", "referenced_posts[type=reposted]"]
  edit_of: [edit_history_tweet_ids.0, edit_history_post_ids.0, edit_history.initial_tweet_id,
            edit_info.edit.initialTweetId, edit_info.initial.editTweetIds.0]
  replies: [replies, comments]

# As Zeeschuimer and most scrapers save it.
- name: Twitter's web client
  when: legacy.full_text=*
  private: [core.user_results.result.legacy.protected?, core.user_results.result.privacy.protected?]
  id: [legacy.id_str, rest_id]
  text: [note_tweet.note_tweet_results.result.text, legacy.full_text]
  escapes: entities
  created_at: legacy.created_at
  lang: legacy.lang
  original: [legacy.retweeted_status_result.result.tweet, legacy.retweeted_status_result.result]

- name: Zeeschuimer
  when: source_platform & data
  contains: data

- name: Twitter API v2 page
  when: [includes & data, includes & payload]
  contains: [data, payload]
  context: [includes.tweets, includes.posts]
  authors: includes.users

- name: an API's complaint
  when: &complaints [error & message & !id, errors.0 & message & !id]
  skip: *complaints

- name: found by names
  when: [_table, "!_table"]
  escapes: any
  author: author_id
  placeholders: *removed
  # Only what is known to hold no post. Anything else might be one, and must not vanish quietly.
  notice: [limit.track=*, scrub_geo, status_withheld, user_withheld, disconnect.code, warning.code,
           friends.0, control.control_uri, info.activity_count=*, meta.result_count=0, errors.0,
           tweet_count=*, withheld.tweet, drop.tweet, undrop.tweet, tweet_edit, user_delete,
           user_undelete, user_protect, user_unprotect, user_suspend, user_unsuspend,
           user_profile_modification, action=scrub_geo & id, verb=delete, type=identity & identity,
           event & stream, _within & username & !tweet]
