<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lagbench</groupId>
    <artifactId>lagbench</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lagbench-testkit</artifactId>
  <description>Plays scenarios from JUnit 5, and asserts on them with AssertJ.</description>
  <dependencies>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-reports</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
