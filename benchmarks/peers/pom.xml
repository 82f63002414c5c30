<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Not a module of the build: it only names the jars that ./run compiles the peers against. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.lagbench</groupId>
  <artifactId>lagbench-peers</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>ca.umontreal.iro.simul</groupId>
      <artifactId>ssj</artifactId>
      <version>3.3.2</version>
    </dependency>
  </dependencies>
</project>
