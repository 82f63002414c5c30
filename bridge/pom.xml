<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lagbench</groupId>
    <artifactId>lagbench</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lagbench-bridge</artifactId>
  <description>Plays games and netcode that run in another process.</description>
  <dependencies>
    <dependency>
      <groupId>dev.lagbench</groupId>
      <artifactId>lagbench-core</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>3.3.0</version>
    </dependency>
  </dependencies>
  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../clients</directory>
        <targetPath>clients</targetPath>
        <excludes>
          <exclude>**/__pycache__/**</exclude>
          <exclude>**/node_modules/**</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
