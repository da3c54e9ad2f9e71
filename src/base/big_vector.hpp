#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace pawl {

/// For arrays with an element a body. It leaves new elements unwritten, and takes large arrays straight from the
/// system, in huge pages, so that they cost few page faults and are given back when freed.
template <class T>
struct BigAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name
  static constexpr size_t kLarge = size_t{2} << 20U;

  BigAllocator() = default;
  template <class U>
  explicit BigAllocator(const BigAllocator<U>& /*other*/) {}
  bool operator==(const BigAllocator&) const = default;

  T* allocate(size_t count) {
    if (count * sizeof(T) < kLarge) return std::allocator<T>().allocate(count);
    void* memory = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, size_t count) {
    if (count * sizeof(T) < kLarge) return std::allocator<T>().deallocate(memory, count);
    munmap(memory, count * sizeof(T));
  }

  void construct(T* element) { ::new (static_cast<void*>(element)) T; }
};

template <class T>
using BigVector = std::vector<T, BigAllocator<T>>;

/// Grows fourfold when it must, since room that is never touched costs nothing, and copying does.
template <class T>
void append(BigVector<T>& vector, const T& element) {
  if (vector.size() == vector.capacity()) vector.reserve(4 * vector.size());
  vector.push_back(element);
}

/// Drops the elements from `size` on, and gives their memory back without moving the rest.
template <class T>
void truncate(BigVector<T>& vector, size_t size) {
  constexpr size_t kStride = BigAllocator<T>::kLarge;
  const size_t kept = (size * sizeof(T) + kStride - 1) / kStride * kStride, all = vector.capacity() * sizeof(T);
  vector.resize(size);
  if (kept < all && all >= kStride) madvise(reinterpret_cast<char*>(vector.data()) + kept, all - kept, MADV_DONTNEED);
}

/// Empties a vector and frees its memory.
template <class Vector>
void discard(Vector& vector) {
  Vector().swap(vector);
}

}  // namespace pawl
