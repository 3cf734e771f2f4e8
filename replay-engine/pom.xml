<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.smpireplay</groupId>
    <artifactId>smpi-replay-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>replay-engine</artifactId>
  <description>The simulator and its public Java API.</description>

  <dependencies>
    <dependency>
      <groupId>org.smpireplay</groupId>
      <artifactId>trace-format</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.smpireplay</groupId>
      <artifactId>platforms</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
  </dependencies>
</project>
