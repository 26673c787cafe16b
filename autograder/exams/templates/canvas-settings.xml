<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ exam.title }}</title>
  <description></description>
  <shuffle_answers>false</shuffle_answers>
  <scoring_policy>keep_highest</scoring_policy>
  {# Otherwise whoever finishes first would see the working while others sit the quiz. #}
  <hide_results>always</hide_results>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ exam.points }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <available>false</available>
</quiz>
