<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lagbench</groupId>
    <artifactId>lagbench</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lagbench-scenarios</artifactId>
  <description>Reads scenario files, and holds the bundled ones.</description>
  <dependencies>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-bridge</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
    <dependency>
      <groupId>com.github.albfernandez</groupId>
      <artifactId>juniversalchardet</artifactId>
      <version>2.5.2</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>3.3.0</version>
    </dependency>
  </dependencies>
</project>
