# Where each network keeps a post's fields. twtok(1) explains the keys. The first shape whose
# `when` holds is taken, so the particular ones come before the general.

- name: deletion
  when: [delete.status, delete.tweet, deleted=true & text= & id]
  deletes: [delete.status.id_str, delete.status.id, delete.tweet.id, id]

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
  lang: commit.record.langs.0

- name: Jetstream 2, and Tap
  when: [did & collection & rkey, $type=network.bsky.jetstream.*]
  skip: ["!collection=app.bsky.feed.post", "!record"]
  id: "at://{did}/{collection}/{rkey}"
  text: record.text
  created_at: [record.createdAt, time]
  lang: record.langs.0

- name: Bluesky post
  when: uri=at://* & record
  id: uri
  text: record.text
  created_at: [record.createdAt, indexedAt]
  lang: record.langs.0

- name: Bluesky feed item
  when: post.uri=at://*
  id: post.uri
  text: post.record.text
  created_at: [post.record.createdAt, post.indexedAt]
  lang: post.record.langs.0
  repost_of: post.uri if reason.$type=*#reasonRepost

- name: Mastodon
  when: uri & content=* & account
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
  when: [created_utc & title=* & selftext=*, created_utc & title=* & subreddit & !body]
  id: "t3_{id}"
  title: title
  text: selftext
  escapes: entities
  placeholders: &removed ["[deleted]", "[removed]", "[deleted by user]"]
  created_at: created_utc
  repost_of: crosspost_parent

- name: Reddit comment
  when: created_utc & body=*
  id: "t1_{id}"
  deletes: "t1_{id} if _meta.was_deleted_later"
  text: body
  escapes: entities
  placeholders: *removed
  created_at: created_utc

# A table with two of these columns of text is refused, so a fuller copy rules the other out.
- name: table
  when: _table
  id: [id_str, tweet_id, post_id, status_id, id]
  title: [title, review_title, post_title, headline]
  text: [full_text, "text if !full_text=*", tweet_text, post_text, rawcontent,
         "content if !rawcontent=*", body, selftext, tweet, message, post, comment, review]
  escapes: entities
  created_at: [created_at, createdat, datetime, date_time, timestamp, "{date} {time}", date, time,
               created, created_utc, posted_at]
  lang: [lang, language]
  repost: ["repost?", "is_retweet?", "retweet?"]
  repost_of: repost_of
  edit_of: edit_of

# The long text is in no tweet of the archive, and names none.
- name: account archive, long post
  when: noteTweet
  id: noteTweet.noteTweetId
  text: noteTweet.core.text
  created_at: noteTweet.createdAt

# API v1.1 and v2 share one shape, since their keys do not clash. So does any object with a text.
- name: Twitter
  when: [text=*, full_text=*]
  id: [id_str, id]
  title: title if !gold & !drugs.0.end & !events.0.end # Offsets count into the text alone.
  text: [extended_tweet.full_text, note_tweet.text, note_post.text, full_text, text]
  contains: [data, statuses, tweets, posts, results]
  escapes: entities
  truncated: truncated & !extended_tweet & !full_text
  created_at: created_at
  lang: lang
  repost: repost?
  repost_of: repost_of
  original: [retweeted_status, "referenced_tweets[type=retweeted]",
             "referenced_posts[type=retweeted]", "referenced_posts[type=reposted]"]
  edit_of: [edit_history_tweet_ids.0, edit_history_post_ids.0, edit_history.initial_tweet_id,
            edit_info.edit.initialTweetId, edit_info.initial.editTweetIds.0, edit_of]

- name: wrapper
  when: [data=*, statuses=*, tweets=*, tweet.full_text=*, posts=*, feed=*, payload.$type,
         results=*, record.did]
  contains: [data.children, data, statuses, tweets, tweet, posts, feed, payload, results, record]
  context: [includes.tweets, includes.posts]

# Whatever notice it resembles, this is reported as a post whose text needs --field.
- name: text under another name
  when: [body=*, content=*, message=* & !errors, comment=*, review=*, caption=*]

# Only what is known to hold no post. Anything else might be one, and must not vanish quietly.
- name: notice
  when: &notices
    [delete.status, delete.tweet, limit.track=*, scrub_geo, status_withheld, user_withheld,
     disconnect.code, warning.code, friends=*, control.control_uri, info.activity_count=*,
     meta.result_count=0, errors.0, tweet_count=*, withheld.tweet, drop.tweet, undrop.tweet,
     tweet_edit, user_delete, user_undelete, user_protect, user_unprotect, user_suspend,
     user_unsuspend, user_profile_modification, action=delete & reason & id,
     action=scrub_geo & id, verb=delete, type=identity & identity, _within & username & !tweet]
  skip: *notices
