spark.sql("CREATE OR REPLACE TEMPORARY VIEW marks AS SELECT * FROM VALUES ('ann', 'math,art', 90), ('bo', 'math', 70) AS t(name, subjects, mark)")
spark.sql("SELECT name, s FROM marks LATERAL VIEW explode(split(subjects, ',')) x AS s").show()
spark.sql("SELECT * FROM (SELECT name, explode(split(subjects, ',')) s, mark FROM marks) PIVOT (max(mark) FOR s IN ('math', 'art'))").show()
