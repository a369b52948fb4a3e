package survey

import "testing"

func TestMayFollow(t *testing.T) {
	const site = Site("https://shop.test/remove-bg/")
	for _, c := range []struct {
		name, address string
		want          bool
	}{
		{"Orders", "https://shop.test/orders?page=2", true},
		{"Payments", "https://shop.test/payments", true},
		{"Add book", "https://shop.test/books/add/", true},
		{"Prices", "https://shop.test/remove-bg/prices", true},
		{"Sign Out", "https://shop.test/x", false},
		{"Bye", "https://shop.test/users/sign_out", false},
		{"Tidy", "https://shop.test/deleteItem/4", false},
		{"Tidy", "https://shop.test/item?do=%64elete", false},
		{"Tidy", "https://shop.test/#/items/4/remove", false},
		{"Lamp", "https://shop.test/?add-to-cart=4", false},
		{"Open", "https://shop.test/x?_wpnonce=1", false},
		{"ログアウト", "https://shop.test/x", false},
		{"Partner", "https://shop.test.example/", false},
		{"Admin", "https://shop.test:8443/", false},
		{"Mail", "mailto:kim@shop.test", false},
	} {
		if got := site.MayFollow(Link{Control: Control{Name: c.name, Hints: "btn btn-block dropdown-item"}, URL: c.address}); got != c.want {
			t.Errorf("%s at %s: got %t", c.name, c.address, got)
		}
	}
}
