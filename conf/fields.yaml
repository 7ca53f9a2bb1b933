# What the columns of tables and the keys of JSON are called, the best name first.

# The column that names the posts in a list of deleted posts.
listed_id: [key, id_str, comment_id, comment_ids, tweet_id, tweet_ids, status_id, status_ids, post_id,
            post_ids, id, ids]
