package accounts

const deployExample = "../../docs/examples/deploy"

// Two well-formed hashes. Some releases of chpasswd refused an "n" in the salt.
const (
	oldHash = "$6$oldsalt$Xq3vT0bLw9YpK2mRf7ZcH5uJd1GsN8aEo4iWx6VyBtCkQ.hMr/lUe0PzSgAjD2nFv9OwI7TbY5cLm3KxRp1Hd."
	newHash = "$6$nnewsaltn$Bm8sE2kQy6WcJ0tVh4LxP9aZr1NfU7dGo3iYw5MbKeTq/uCj.lHv8SzXgRpA6nDf2OyI0FcW4tLk9JxEm7Vs1/"
)
