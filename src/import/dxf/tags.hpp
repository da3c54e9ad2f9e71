#pragma once

// A DXF file is a list of tags, each a code and a value. Code 0 starts a record.

#include <span>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "base/vec3.hpp"

namespace pawl::dxf {

struct Tag {
  int code;
  Place value;

  /// Throws unless it is one.
  double number() const;
};

struct Record {
  std::string type;  // in upper case
  Place place;
  std::span<const Tag> tags;

  /// The first with this code, or null.
  const Tag* find(int code) const;
  double number(int code, double fallback = 0) const;
  /// Throws if it is missing.
  double required(int code) const;
  bool hasFlag(unsigned flag) const;
  /// In upper case, since names ignore it.
  std::string name(int code) const;
  /// Its y and z have codes 10 and 20 higher. Only z may be missing.
  Vec3 point(int code) const;
  std::vector<Vec3> points(int code) const;
  std::vector<double> numbers(int code) const;
};

/// The text of a file, which may be in the binary form. Throws an Error without a place.
std::string textOf(std::string bytes);

/// Up to EOF, without comments.
std::vector<Tag> tagsOf(const Source& source);
std::vector<Record> recordsOf(std::span<const Tag> tags);

}  // namespace pawl::dxf
