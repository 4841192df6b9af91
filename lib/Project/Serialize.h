#ifndef CUDA_TIDY_PROJECT_SERIALIZE_H
#define CUDA_TIDY_PROJECT_SERIALIZE_H

#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"
#include "llvm/Support/xxhash.h"

#include <optional>
#include <string>
#include <tuple>
#include <vector>

/// Values as MessagePack, for the pipe from a worker, the cache and shards. A
/// struct takes part by listing its members in a static fields(). Paths under
/// the project's root are stored without it, so another checkout can read them.
namespace cudatidy {

class Packer {
public:
  Packer(llvm::raw_ostream &Out, llvm::StringRef Root) : Out(Out), Root(Root) {}

  template <class T> void put(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      Out.write(static_cast<int64_t>(Value));
    else
      std::apply([&](const auto &...Field) { (put(Field), ...); },
                 T::fields(Value));
  }
  template <class T> void put(const std::vector<T> &Values) {
    put(Values.size());
    for (const T &Value : Values)
      put(Value);
  }
  void put(const std::string &Value) {
    llvm::StringRef Rest = Value;
    if (!Root.empty() && Rest.consume_front(Root) &&
        (Rest.empty() || Rest.starts_with("/")))
      Out.write(llvm::MemoryBufferRef(Rest, ""));
    else
      Out.write(llvm::StringRef(Value));
  }

private:
  llvm::msgpack::Writer Out;
  llvm::StringRef Root;
};

class Unpacker {
public:
  Unpacker(llvm::StringRef Bytes, llvm::StringRef Root)
      : In(Bytes), Root(Root), Size(Bytes.size()) {}

  template <class T> bool get(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      if (!next(llvm::msgpack::Type::Int, llvm::msgpack::Type::UInt))
        return false;
      Value = static_cast<T>(Last.Int);
      return true;
    } else {
      return std::apply([&](auto &...Field) { return (get(Field) && ...); },
                        T::fields(Value));
    }
  }
  template <class T> bool get(std::vector<T> &Values) {
    size_t Count = 0;
    if (!get(Count) || Count > Size)
      return false;
    Values.resize(Count);
    return llvm::all_of(Values, [&](T &Value) { return get(Value); });
  }
  bool get(std::string &Value) {
    if (!next(llvm::msgpack::Type::String, llvm::msgpack::Type::Binary))
      return false;
    Value = Last.Kind == llvm::msgpack::Type::Binary ? (Root + Last.Raw).str()
                                                     : Last.Raw.str();
    return true;
  }

private:
  bool next(llvm::msgpack::Type A, llvm::msgpack::Type B) {
    return llvm::expectedToOptional(In.read(Last)).value_or(false) &&
           (Last.Kind == A || Last.Kind == B);
  }

  llvm::msgpack::Reader In;
  llvm::msgpack::Object Last;
  llvm::StringRef Root;
  size_t Size;
};

/// The bytes end with a checksum.
template <class T> std::string pack(const T &Value, llvm::StringRef Root) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  Packer(Out, Root).put(Value);
  llvm::support::endian::write(Out, llvm::xxh3_64bits(Bytes),
                               llvm::endianness::little);
  return Bytes;
}

/// Nothing if the bytes are damaged.
template <class T>
std::optional<T> unpack(llvm::StringRef Bytes, llvm::StringRef Root) {
  T Value;
  if (Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  const llvm::StringRef Payload = Bytes.drop_back(sizeof(uint64_t));
  if (llvm::support::endian::read64le(Payload.end()) !=
          llvm::xxh3_64bits(Payload) ||
      !Unpacker(Payload, Root).get(Value))
    return std::nullopt;
  return Value;
}

} // namespace cudatidy

#endif
