<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lagbench</groupId>
    <artifactId>lagbench</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lagbench-reports</artifactId>
  <description>Writes results to the terminal and to files.</description>
  <dependencies>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-core</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.3.0</version>
    </dependency>
  </dependencies>
</project>
