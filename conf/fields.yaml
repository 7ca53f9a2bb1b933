# What the columns of tables and the keys of JSON are called, the best name first. Case and
# separators do not matter. A star stands for other words, and where several patterns fit a name,
# the first in this file counts. twtok(1) says how the values settle what the names leave open.

# The column that names the posts in a list of deleted posts.
listed_id: [key, id_str, comment_id, comment_ids, tweet_id, tweet_ids, status_id, status_ids, post_id,
            post_ids, id, ids]

# A yes here, or in the same key of the post's author, makes the post private.
private: [protected, is_protected, is_private, private, private_account, is_dm, is_direct_message,
          visibility, privacy, "*_protected", "*_private", user_private_account,
          author_meta_private_account, "authorMeta/privateAccount"]

# Other people's posts, and copies of the post. Nothing in them is read.
quoted: [quoted, quote, quoted_status, quoted_tweet, quoted_post, quoted_text, quote_text,
         retweeted_status, retweeted_tweet, original_post, shared_post, reshared_post, parent,
         in_reply_to, reply_to, replied_to, includes, included, embed, embeds, errors, error,
         entities, text_entities, facets, referenced_message, "quoted_*", "retweeted_*", "parent_*",
         "referenced_*", "crosspost_*", "translated_*", translation, translations, "*_translated",
         "*_translation", "clean_*", "cleaned_*", "processed_*", "preprocessed_*", "*_clean",
         "*_cleaned", "*_processed", cleaned, tokens, lemmas, "tokenized_*", "lemmatized_*",
         "stemmed_*"]

# The writer, and anything about them.
author: [author, user, username, screen_name, handle, name, owner, account, profile, from, sender,
         reviewer, nickname, poster, actor, influencer, commenter, by, posted_by, users, authors,
         "user_*", "author_*", "owner_*", "profile_*", "account_*", "reviewer_*", "*_author_*",
         "*_user", "*_username", "*_by"]

# Known kinds of field that hold no post, though some hold prose.
other: [bio, biography, signature, about, location, place, address, source, url, link, links, urls,
        hashtags, tags, keywords, keyword, key_phrases, query, search, mentions, media, images, image,
        video, music, audio, attachments, challenges, stickers, preview, card, meta, metadata, condition,
        indication, category, categories, sentiment, label, labels, topic, topics, rating, score,
        status_message, alt, warning, warnings, awards, all_awardings, reply_content, owner_response,
        response_from_owner_text, developer_response, video_title, video_description, channel_title,
        page_intro, accessibility_caption, relative_date, time_zone, updated, updated_at, timestamp_collected,
        "*_count", "num_*", "*_url", "*_flair_*", "flair_*", "search_*", "scraped_*", "crawled_*",
        "collected_*", "retrieved_*", "fetched_*", "*_scraped", "updated_*", "*_updated", "*_birth",
        "birth_*", "*_alt_*", "channel_*", "page_*", "sentiment_*", "rating_*", "subreddit_*",
        "link_*", "product_*", "drug_*", "*_manifest", "*_tags"]

# A reply. Where a row has another text beside it, that one opened the thread.
comment: [comment_text, comment_body, comment_content, comment, comments, comment_message, reply_text,
          reply_body, reply, replies, answer_text, answer_body, answer_content, answer, answers,
          top_comment, top_comments, latest_comments, child_comments, responses]

text: [full_text, text_original, raw_content, text, original_text, raw_text, tweet_text, review_text,
       review_body, review_content, content, body, tweet, message, review, text_display,
       message_text, body_text, tweet_content, status_text, user_review, user_comment, user_comments,
       patient_review, drug_review, product_review, narrative, experience, feedback, story, sentence,
       tweets, reviews, posts, messages, texts, cooked, body_html, content_html,
       "*_text", "*_body", "*_content", "*_comment", "*_message", "*_tweet"]

opening_text: [selftext, post_text, post_body, post_content, post_selftext, post, post_message,
               submission_text, submission_body, submission_selftext, thread_text, thread_body,
               question_text, question_body, question_content, question, caption, post_caption]

# The parts of one review or article. They are joined.
part: [hit_sentence, opening_text, pros, cons, "*_review"]
part_if_prose: [side_effects, side_effect, benefits, adverse_effects]

# Read only where nothing above is, since a profile or a product has these too.
weak_text: [desc, description, post_description, snippet, content_snippet, excerpt, status,
            "*_snippet"]

title: [title, review_title, headline, subject, heading, summary, review_headline, review_summary]
thread_title: [post_title, thread_title, submission_title, topic_title, question_title, thread,
               thread_name, link_title]

comment_id: [comment_id, reply_id, answer_id]
id: [id_str, tweet_id, status_id, review_id, message_id, id, unique_id, pk, rest_id, aweme_id, uri,
     cid, guid, uuid, twitter_id, document_id]
# Beside a comment, this names its thread.
post_id: [post_id, submission_id]
# These name the post only beside a title, a description or an opening text.
thread_id: [question_id, video_id, thread_id, topic_id, link_id]

comment_time: [comment_created_utc, comment_created_at, comment_created, comment_timestamp,
               comment_date, comment_time, comment_published_at, reply_date]
time: [created_at, created_utc, created_at_utc, date_posted, posted_at, published_at, create_time,
       create_time_iso, created_time, datetime, date_time, timestamp, date_utc, date, time, created, published,
       taken_at, taken_at_timestamp, creation_date, date_published, review_date, time_parsed, at, utc,
       "*_utc", "*_date", "date_*", "*_timestamp", "*_time"]
thread_time: [post_created_utc, post_created_at, post_created, post_timestamp, post_date, post_time,
              submission_created_utc, submission_date, thread_date]
edited_at: [edited_at, edited_timestamp]

lang: [lang, language, langs, languages, language_code, text_language, tweet_language, comment_language]
drug: [drug, drug_name, url_drug_name, medicine, medicine_name, medication, medication_name,
       drug_brand, product, product_name, product_title, supplement]
forum: [subreddit, subreddit_name, subreddit_name_prefixed, sub, forum, forum_name, community,
        community_name, parsed_community_name, board, group, group_name]

repost: [repost, is_repost, is_retweet, retweet]
repost_of: [repost_of]
edit_of: [edit_of]
deleted: [deleted, is_deleted, was_deleted_later]

# Wrappers, whose contents may be posts wherever they stand.
list: [data, results, items, children, statuses, feed, edges, entries, timeline, records, rows,
       descendants, ancestors, submissions, threads, payload, edge_media_to_comment,
       edge_media_to_parent_comment, edge_threaded_comments]
