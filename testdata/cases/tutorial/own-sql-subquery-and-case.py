spark.read.parquet("data/events").createOrReplaceTempView("events")
spark.sql("""
    SELECT CASE WHEN age < 30 THEN '18-29' WHEN age < 45 THEN '30-44' ELSE '45+' END AS age_group,
           COUNT(DISTINCT user_id) AS users,
           ROUND(AVG(IF(event_type = 'buy', 1, 0)) * 100, 2) AS buy_rate
    FROM events
    WHERE user_id IN (SELECT user_id FROM events GROUP BY user_id HAVING MAX(age) >= 61)
    GROUP BY age_group
    ORDER BY age_group
""").show()
